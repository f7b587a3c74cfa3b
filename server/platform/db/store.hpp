// The asynchronous face of the database: one thread commits, in groups, the jobs that the network threads submit.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "server/platform/async.hpp"
#include "server/platform/db/database.hpp"
#include "server/platform/db/failures.hpp"
#include "server/platform/db/retention_clock.hpp"
#include "server/platform/db/transaction.hpp"
#include "server/platform/event_loop.hpp"
#include "server/platform/histogram.hpp"

namespace inarow {

/// Counts the starts and ends of outages, so it is odd during one.
enum class Era : std::uint64_t {};

enum class Priority : std::uint8_t {
    First,  ///< It runs before any other job of its transaction can take the lock.
    Normal,
    Low,  ///< A transaction takes one of these, so a flood of them delays a move by only that one.
};

using Work = std::function<void(Transaction&)>;

/// Asked when a job's work has thrown for a reason of its own: whether it can leave out what failed, and run again.
using Recover = std::function<bool(const std::exception&)>;

struct Job {
    Work work;
    /// Called once, on any thread.
    std::function<void(bool committed)> done;
    Recover recover;
};

struct PruningRound {
    /// Ages count from this, since it does not follow a jump of the clock at once: see RetentionClock.
    WallTime now;
    std::size_t portion = 0;  ///< The most rows to delete.
};

class Store {
public:
    using WallClock = std::function<std::chrono::system_clock::time_point()>;

    Store(std::unique_ptr<Database> database, const EventLoops& loops, WallClock wall_clock);
    ~Store();

    // Features add these before open(). They are called on the store's thread, or on the one that hears hints.

    template <class Mail>
    void on_mail(const std::function<void(Mail)>& handler) {
        mail_handlers_[std::string(Mail::kind)] = [handler](std::string_view bytes) {
            handler(stored::decode<Mail>(bytes));
        };
    }
    /// Runs `work` at the start and then at intervals, or again at once if it gives true.
    void every(Millis interval, std::function<bool(Transaction&)> work);
    /// Runs `prune` as every() does, each minute, and also while a full disk keeps all other work from being stored.
    void prune_with(std::function<bool(Transaction&, const PruningRound&)> prune, Recover recover = {});
    /// Takes over a portion of what a dead server left, and gives true if there is more. A later handler is called
    /// once the earlier ones are done. On SQLite the dead server is this one's last run.
    void on_dead_server(std::function<bool(Transaction&, ServerId)> take_over);
    /// After a commit that other servers may need to hear of.
    Hook<Sql&, Cluster&> on_hinting;
    Hook<std::string_view> on_hint;
    Hook<> on_outage_over;
    /// These follow a failover of PostgreSQL, before any new job. After the first, what was heard from other servers
    /// may not be stored. After the second, which comes with the first, nor may what this server has stored itself.
    Hook<Transaction&> on_history_doubted;
    Hook<Transaction&> on_history_lost;
    /// The others have declared this server dead, and the store stays down.
    Hook<> on_expelled;

    /// Takes over from dead servers, and listens for hints. Throws StoreFailure.
    void open();
    /// Starts the thread. Without it, step() does the work.
    void start();
    /// Finishes the transaction in hand, drops the rest and leaves the cluster.
    void stop();
    /// Runs one transaction over all that is queued or due, or tries once to end an outage.
    void step(Instant now);

    [[nodiscard]] ServerId here() const { return here_; }
    [[nodiscard]] bool is_shared() const { return cluster_ != nullptr; }
    [[nodiscard]] Era era() const { return Era{era_.load()}; }
    /// What was learned in an earlier era than this may have been lost in a failover.
    [[nodiscard]] Era trusted_since() const { return trusted_since_; }
    [[nodiscard]] bool is_up() const { return era_ % 2 == 0; }
    [[nodiscard]] const Histogram& commit_times() const { return commit_times_; }
    /// See Database::empty_log(). Call it in a task after a commit.
    bool empty_log() { return database_->empty_log(); }
    std::unique_ptr<Sql> connect_reader() { return database_->connect_reader(); }

    /// The job starts when its loop's turn ends. During an outage it fails at once.
    void submit(Job job, Priority priority = Priority::Normal);
    /// For work that nobody waits for. It outlasts an outage, and keeps its place before later work.
    void submit_until_done(Work work);

    /// Runs `work(Transaction&)`, and gives its result on the loop after the commit. Throws StoreFailure.
    template <class Function, class Value = std::invoke_result_t<Function, Transaction&>>
    Async<Value> transact(EventLoop& loop, Function work, Priority priority = Priority::Normal) {
        std::optional<Value> result;
        co_await Suspend([&](const Task& resume) {
            submit({[&](Transaction& transaction) { result = work(transaction); },
                    [&, resume](bool committed) {
                        if (!committed) result.reset();
                        loop.post(resume);
                    }},
                   priority);
        });
        if (!result) throw StoreFailure("the transaction failed");
        co_return std::move(*result);
    }

private:
    struct Chore {
        Millis interval;
        std::function<bool(Transaction&)> work;
        Instant due;
        Recover recover;
        bool frees_space = false;
    };

    struct Batch {
        std::deque<Job> jobs;
        std::vector<std::variant<Envelope, Task>> effects;
        std::vector<Task> undo;
    };

    void run();
    void wake();
    bool take_over_dead_servers(Transaction& transaction);
    Batch take_batch();
    static Job job_for(Chore& chore, Instant now);
    void transact(Batch& batch);
    bool collect_mail(Batch& batch);
    void finish(Batch batch, bool committed);
    void deliver(const Envelope& mail);
    void go_down(std::string_view cause);
    void try_to_recover();
    void prune_in_outage();
    void face_failover(Continuity continuity);

    WallClock wall_clock_;
    std::map<std::string, std::function<void(std::string_view)>> mail_handlers_;
    std::vector<std::function<bool(Transaction&, ServerId)>> takeovers_;
    std::atomic<std::uint64_t> era_ = 0;
    std::atomic<Era> trusted_since_{};
    std::atomic<bool> has_new_jobs_ = false;
    Histogram commit_times_;

    std::mutex mutex_;
    std::condition_variable woken_;
    std::deque<Job> queued_;
    std::deque<Job> low_priority_;
    bool stopping_ = false;

    // Only the store's thread uses these.
    std::vector<Chore> chores_;
    std::optional<Batch> unsettled_;
    RetentionClock retention_clock_;
    Instant step_began_;
    Instant mail_due_;
    std::int64_t last_moment_ = 0;
    bool expelled_ = false;

    std::unique_ptr<Database> database_;
    Cluster* cluster_;
    ServerId here_;
    std::thread thread_;
};

}  // namespace inarow
