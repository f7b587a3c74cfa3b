// Work that must be done by some server, whichever crashes: a row says that it is due, and which server holds it.
//
// A lease lasts until the work ends or its server is declared dead, and then another server does the work afresh.
// So work stores its progress as it goes. After a failover of PostgreSQL two runs may overlap, so each write checks
// that it is still wanted.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <string_view>

#include "server/platform/db/schema.hpp"
#include "server/platform/db/store.hpp"
#include "server/platform/metrics.hpp"

namespace inarow::jobs {

Tables tables();

/// What a job is about, such as a tournament's id. A queue has one job for each.
enum class Subject : std::int64_t {};

/// The jobs of one kind.
class Queue {
public:
    /// A coroutine on the queue's loop. If it throws, the job is due again after a pause, which grows each time.
    using Run = std::function<Async<std::monostate>(EventLoop&, Subject)>;

    /// This server runs `most_at_once` of them, the longest due first.
    Queue(std::string_view kind, int most_at_once, EventLoop& loop, Store& store, Metrics& metrics, Run run);

    /// Makes the job due at that time, unless it is due earlier. A run forgets the requests that came before it, and
    /// one that comes during a run leads to another. It takes the queue's lock.
    void request(Transaction& transaction, Subject subject, WallTime due);

private:
    /// Takes leases on the jobs that are due, and starts them after the commit.
    void claim(Transaction& transaction);
    void claim_at(WallTime due);
    void start(Subject subject);
    Async<std::monostate> carry_out(Subject subject);
    void release(Transaction& transaction, Subject subject, std::optional<Millis> retry_after);
    void release_all(Transaction& transaction, ServerId holder);

    std::string_view kind_;
    LockKey lock_;
    int most_at_once_;
    EventLoop& loop_;
    Store& store_;
    Run run_;
    std::atomic<std::int64_t> waiting_ = 0;

    // Only the loop uses these.
    Timer timer_;
    std::list<Async<std::monostate>> running_;
    /// The last pause of each job whose last run here has failed.
    std::map<Subject, Millis> pauses_;
};

}  // namespace inarow::jobs
