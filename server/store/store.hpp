// The asynchronous face of the database: one thread commits, in groups, what the network threads hand it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "server/histogram.hpp"
#include "server/store/database.hpp"

namespace inarow {

/// The index of a network thread.
enum class Lane : std::size_t {};

/// A transaction takes one job that can wait, so a flood of them delays a move by only that one.
enum class Priority : std::uint8_t { Normal, CanWait };

/// Called from any thread. A transaction's notices come before the results of its appends and jobs.
class StoreListener {
public:
    virtual ~StoreListener() = default;
    virtual void post(Lane lane, std::function<void()> task) = 0;
    virtual void appended(Lane lane, std::vector<Append> appends) = 0;
    virtual void notify(Notice notice) = 0;
};

class Store {
public:
    /// Tells the listener, before it returns, of the games that the last run left unfinished.
    Store(std::unique_ptr<Backend> backend, StoreOptions options, StoreListener& listener);
    ~Store();

    /// Starts the thread. Without it, step() does the work.
    void start();
    /// Finishes the transaction in hand, drops the rest and leaves the cluster.
    void stop();
    /// Runs one transaction over all that is queued, or tries once to end an outage.
    void step();

    [[nodiscard]] ServerId here() const { return here_; }
    [[nodiscard]] bool is_shared() const { return shared_; }
    [[nodiscard]] Era era() const { return Era{era_.load()}; }
    [[nodiscard]] bool is_up() const { return era_ % 2 == 0; }
    [[nodiscard]] const Histogram& commit_times() const { return commit_times_; }

    /// Ends a network thread's turn: its appends, and the jobs queued so far, go into one transaction.
    /// Nothing else wakes the store for a job. The results come back together, in StoreListener::appended().
    void hand_over(Lane lane, std::vector<Append> appends);

    /// Runs `work(Database&)` in a transaction, then `done(optional<its result>)` on the lane: none if it failed.
    template <class Work, class Done>
    void submit(Lane lane, Work work, Done done, Priority priority = Priority::Normal) {
        using Value = std::invoke_result_t<Work, Database&>;
        auto result = std::make_shared<std::optional<Value>>();
        enqueue({.work = [work = std::move(work), result](Database& database) { *result = work(database); },
                 .finish =
                     [this, lane, done = std::move(done), result](bool committed) {
                         if (!committed) result->reset();
                         listener_.post(lane, [done, result] { done(std::move(*result)); });
                     }},
                priority);
    }

    /// For work that nobody waits for. It outlasts an outage, and keeps its place before later work.
    void insist(std::function<void(Database&)> work) { enqueue({.work = std::move(work)}); }

private:
    struct Job {
        std::function<void(Database&)> work;
        std::function<void(bool committed)> finish;  ///< Empty for work that is insisted on.
    };

    struct LaneAppends {
        Lane lane{};
        std::vector<Append> appends;
    };

    struct Batch {
        std::vector<LaneAppends> lanes;
        std::vector<Job> jobs;
        std::vector<Notice> notices;
    };

    void enqueue(Job job, Priority priority = Priority::Normal);
    /// For chores, which come round again and so may fail.
    void do_once(std::function<void(Database&)> work) {
        enqueue({std::move(work), [](bool) {}});
    }

    void run();
    void schedule_chores();
    Batch take_batch();
    void transact(Batch& batch);
    void finish(Batch batch, bool committed);
    void go_down(std::string_view cause);
    void try_to_recover();

    StoreListener& listener_;

    std::atomic<std::uint64_t> era_ = 0;
    std::atomic<bool> has_new_jobs_ = false;

    Histogram commit_times_;

    std::mutex mutex_;
    std::condition_variable woken_;
    Batch queued_;
    std::deque<Job> can_wait_;
    bool stopping_ = false;

    // The thread's own.
    std::optional<Batch> unsettled_;
    bool dismissed_ = false;

    Instant next_beat_, next_poll_, next_prune_;

    Database database_;  ///< Late, since its listening thread uses the members above.
    ServerId here_;
    bool shared_;
    std::thread thread_;
};

}  // namespace inarow
