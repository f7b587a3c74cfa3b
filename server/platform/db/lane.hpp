// One connection to the database, and the thread that commits its jobs, many to a transaction.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "server/platform/db/database.hpp"
#include "server/platform/db/transaction.hpp"
#include "server/platform/histogram.hpp"
#include "server/platform/time.hpp"

namespace inarow {

enum class Priority : std::uint8_t {
    /// For moves. The job takes no lock, and on PostgreSQL has a lane of its own, so it never waits for one that does.
    Express,
    Normal,
    Low,  ///< A transaction takes one of these, so a flood of them delays other jobs by only that one.
};

using Work = std::function<void(Transaction&)>;

/// Asked when a job's work has thrown for a reason of its own: whether it can leave out what failed, and run again.
using Recover = std::function<bool(const std::exception&)>;

struct Job {
    Work work;
    /// Called once, on any thread. A job without it outlasts an outage.
    std::function<void(bool committed)> done;
    Recover recover;
    /// It has found these busy, so its next transaction begins by waiting for them.
    LockKeys awaited;
};

/// Work that is done at the start and then at intervals, or again at once if it gives true.
struct Chore {
    Millis interval;
    std::function<bool(Transaction&)> work;
    Recover recover;
    bool frees_space = false;
    Instant due;
};

using WallClock = std::function<std::chrono::system_clock::time_point()>;

class Lane {
public:
    /// What the lanes of a store have in common.
    struct Owner {
        WallClock wall_clock;
        std::function<bool()> is_up;
        std::function<void(std::string_view cause)> go_down;
        /// Only one lane has this, and so collects the server's mail.
        std::function<void(const Envelope&)> deliver;
    };

    Lane(std::unique_ptr<Database> database, Owner owner) : database_(std::move(database)), owner_(std::move(owner)) {}

    [[nodiscard]] Database& database() const { return *database_; }
    void add_chore(Chore chore) { chores_.push_back(std::move(chore)); }
    /// Starts the thread, which calls `step` when there is work, and at intervals during an outage.
    void start(std::function<void(Instant)> step);
    /// Finishes the transaction in hand, and drops the rest.
    void stop();

    // Any thread may call these.

    /// The job starts after the next wake(). During an outage it fails at once.
    void submit(Job job, Priority priority);
    void wake();
    /// Fails the queued jobs that somebody waits for.
    void refuse_queued();
    /// Settles a commit whose outcome is unknown, and throws unless a commit works again.
    Continuity resume();
    [[nodiscard]] const Histogram& commit_times() const { return commit_times_; }

    // Only the lane's own thread may call these.

    /// Runs one transaction over what is queued or due.
    void step(Instant now);
    /// Gives the work a transaction of its own, even during an outage. Throws Outage, and gives false if the work
    /// fails.
    bool run_alone(Work work);
    /// Runs the chores that free space during an outage.
    void free_space(Instant now);
    void make_chores_due();
    [[nodiscard]] Instant step_began() const { return step_began_; }

private:
    struct Batch {
        std::deque<Job> jobs;
        /// These have met a busy lock, and go first in the next transaction.
        std::deque<Job> put_off;
        std::vector<std::variant<Envelope, Task>> effects;
        std::vector<Transaction::Hinting> hintings;
        std::vector<Task> undo;
    };

    Batch take_batch();
    void requeue(std::deque<Job> jobs);
    static Job job_for(Chore& chore, Instant now);
    void run_or_throw(Batch batch);
    void transact(Batch& batch);
    bool run_jobs(Transaction& transaction, Batch& batch);
    void roll_back(const std::vector<Task>& undo);
    bool collect_mail(Batch& batch);
    void finish(Batch batch, bool committed);

    std::unique_ptr<Database> database_;
    Owner owner_;
    Histogram commit_times_;
    std::atomic<bool> has_new_jobs_ = false;

    std::mutex queue_mutex_;
    std::condition_variable woken_;
    std::deque<Job> queued_;
    std::deque<Job> low_priority_;
    bool stopping_ = false;

    /// It keeps resume() from the connection and `unsettled_` while a step uses them.
    std::mutex work_mutex_;
    std::optional<Batch> unsettled_;

    std::vector<Chore> chores_;
    Instant step_began_;
    Instant mail_due_;
    std::int64_t last_moment_ = 0;
    std::thread thread_;
};

}  // namespace inarow
