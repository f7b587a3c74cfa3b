#include "server/store/store.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/log.hpp"
#include "server/store/cluster.hpp"
#include "server/store/failures.hpp"

namespace inarow {
namespace {

using namespace std::chrono_literals;

constexpr auto retry_interval = 250ms;
constexpr auto poll_interval = 2s;
constexpr auto prune_interval = 1min;

}  // namespace

Store::Store(std::unique_ptr<Backend> backend, StoreOptions options, StoreListener& listener)
    : listener_(listener),

      database_(std::move(backend), std::move(options)),
      here_(database_.backend().here()),
      shared_(database_.backend().cluster() != nullptr) {
    database_.backend().begin();
    database_.inherit();
    database_.backend().commit();
    for (Notice& notice : database_.take_notices()) listener_.notify(std::move(notice));
}

Store::~Store() {
    stop();
}

void Store::start() {
    database_.backend().listen([this](notice::Grew grew) { listener_.notify(std::move(grew)); },
                               [this] {
                                   do_once([](Database&) {});
                                   woken_.notify_one();
                               });
    thread_ = std::thread([this] { run(); });
}

void Store::stop() {
    {
        const std::scoped_lock lock(mutex_);
        if (std::exchange(stopping_, true)) return;
    }
    woken_.notify_one();
    if (thread_.joinable()) thread_.join();
    if (shared_ && is_up()) database_.backend().cluster()->retire();
}

// These two check for an outage under the lock, or work could slip in behind go_down() and wait it out.

void Store::hand_over(Lane lane, std::vector<Append> appends) {
    if (!appends.empty()) {
        const std::scoped_lock lock(mutex_);
        if (!is_up()) return listener_.appended(lane, std::move(appends));
        queued_.lanes.push_back({lane, std::move(appends)});
    } else if (!has_new_jobs_) {
        return;
    }
    has_new_jobs_ = false;
    woken_.notify_one();
}

void Store::enqueue(Job job, Priority priority) {
    const std::scoped_lock lock(mutex_);
    if (job.finish && !is_up()) return job.finish(false);
    if (priority == Priority::CanWait) {
        can_wait_.push_back(std::move(job));
    } else {
        queued_.jobs.push_back(std::move(job));
    }
    has_new_jobs_ = true;
}

void Store::run() {
    for (std::unique_lock lock(mutex_); !stopping_; lock.lock()) {
        if (is_up()) {
            const Instant next_chore = shared_ ? std::min(next_beat_, next_prune_) : next_prune_;
            woken_.wait_until(lock, next_chore, [this] {
                return stopping_ || !queued_.lanes.empty() || !queued_.jobs.empty() || !can_wait_.empty();
            });
        } else {
            woken_.wait_for(lock, retry_interval, [this] { return stopping_; });
        }
        if (stopping_) return;
        lock.unlock();
        if (is_up()) schedule_chores();
        step();
    }
}

void Store::schedule_chores() {
    const Instant now = std::chrono::steady_clock::now();
    const auto is_due = [&](Instant& next, std::chrono::milliseconds interval) {
        if (now < next) return false;
        next = now + interval;
        return true;
    };
    if (shared_ && is_due(next_beat_, Cluster::beat_interval)) do_once(&Database::inherit);
    if (shared_ && is_due(next_poll_, poll_interval)) do_once(&Database::poll_logs);
    if (is_due(next_prune_, prune_interval)) {
        do_once([this, now](Database& database) {
            if (database.prune()) next_prune_ = now;
        });
    }
}

Store::Batch Store::take_batch() {
    const std::scoped_lock lock(mutex_);
    // In an outage the batch is about to fail, and all of them with it.
    for (bool more = true; more && !can_wait_.empty(); more = !is_up()) {
        queued_.jobs.push_back(std::move(can_wait_.front()));
        can_wait_.pop_front();
    }
    return std::exchange(queued_, {});
}

void Store::step() {
    if (!is_up()) return try_to_recover();
    Batch batch = take_batch();
    try {
        transact(batch);
    } catch (const CommitUnknown& failure) {
        unsettled_ = std::move(batch);
        return go_down(failure.what());
    } catch (const StoreFailure& failure) {
        database_.backend().roll_back();
        database_.take_notices();
        go_down(failure.what());
        return finish(std::move(batch), false);
    }
    finish(std::move(batch), true);
}

void Store::transact(Batch& batch) {
    std::vector<Append*> appends;
    for (LaneAppends& part : batch.lanes) {
        for (Append& append : part.appends) {
            if (append.era == era()) appends.push_back(&append);
        }
    }

    if (appends.empty() && batch.jobs.empty()) return;

    const Instant began = std::chrono::steady_clock::now();
    database_.backend().begin();
    database_.append(appends);
    for (const Job& job : batch.jobs) job.work(database_);
    // Last, so that a game which a job has read is announced as begun before that job's result.
    if (!batch.jobs.empty()) database_.collect_mail();
    batch.notices = database_.take_notices();
    database_.backend().commit();
    commit_times_.record(std::chrono::steady_clock::now() - began);
}

void Store::finish(Batch batch, bool committed) {
    for (Notice& notice : batch.notices) {
        if (committed) listener_.notify(std::move(notice));
    }
    for (auto& [lane, appends] : batch.lanes) {
        if (!committed) {
            for (Append& append : appends) append.status = Append::Status::Failed;
        }
        listener_.appended(lane, std::move(appends));
    }
    std::vector<Job> insisted;
    for (Job& job : batch.jobs) {
        if (job.finish) {
            job.finish(committed);
        } else if (!committed) {
            insisted.push_back(std::move(job));
        }
    }
    if (!insisted.empty()) {
        const std::scoped_lock lock(mutex_);
        queued_.jobs.insert(queued_.jobs.begin(), insisted.begin(), insisted.end());
    }
    if (committed && shared_) database_.backend().cluster()->send_hints();
}

void Store::go_down(std::string_view cause) {
    ++era_;

    log::error(fmt::format("cannot store games, and refusing requests until that works again: {}", cause));
    finish(take_batch(), false);
}

void Store::try_to_recover() {
    if (dismissed_) return;
    try {
        if (unsettled_) {
            const bool committed = database_.backend().was_committed();
            finish(*std::exchange(unsettled_, std::nullopt), committed);
        }
        database_.backend().probe();
    } catch (const Dismissed& dismissal) {
        log::warning(dismissal.what());
        dismissed_ = true;
        return listener_.notify(notice::Dismissed{});
    } catch (const StoreFailure& failure) {
        database_.backend().roll_back();
        return log::debug(fmt::format("still cannot store games: {}", failure.what()));
    }
    ++era_;

    next_poll_ = {};
    log::info("storing games again");
    listener_.notify(notice::Restored{});
}

}  // namespace inarow
