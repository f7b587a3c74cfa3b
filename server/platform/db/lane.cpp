#include "server/platform/db/lane.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "protocol/overloaded.hpp"
#include "server/platform/db/failures.hpp"
#include "server/platform/log.hpp"

namespace inarow {

void Lane::start(std::function<void(Instant)> step) {
    thread_ = std::thread([this, step = std::move(step)] {
        constexpr Millis retry_interval{250};
        const auto has_work = [this] {
            return stopping_ || (owner_.is_up() && (!queued_.empty() || !low_priority_.empty()));
        };
        for (std::unique_lock lock(queue_mutex_); !stopping_; lock.lock()) {
            const Instant due = owner_.is_up() ? std::ranges::min_element(chores_, {}, &Chore::due)->due
                                               : std::chrono::steady_clock::now() + retry_interval;
            woken_.wait_until(lock, due, has_work);
            if (stopping_) return;
            lock.unlock();
            step(std::chrono::steady_clock::now());
        }
    });
}

void Lane::stop() {
    {
        const std::scoped_lock lock(queue_mutex_);
        stopping_ = true;
    }
    woken_.notify_one();
    if (thread_.joinable()) thread_.join();
}

void Lane::submit(Job job, Priority priority) {
    {
        // The check is made under the lock, or a job could slip in behind refuse_queued() and wait the outage out.
        const std::scoped_lock lock(queue_mutex_);
        if (!job.done || owner_.is_up()) {
            std::deque<Job>& queue = priority == Priority::Low ? low_priority_ : queued_;
            queue.insert(priority == Priority::Express ? queue.begin() : queue.end(), std::move(job));
            has_new_jobs_ = true;
            return;
        }
    }
    job.done(false);
}

void Lane::wake() {
    if (has_new_jobs_.exchange(false)) woken_.notify_one();
}

void Lane::refuse_queued() {
    std::vector<Job> refused;
    {
        const std::scoped_lock lock(queue_mutex_);
        for (std::deque<Job>* queue : {&queued_, &low_priority_}) {
            const auto awaited = std::ranges::stable_partition(*queue, [](const Job& job) { return !job.done; });
            std::ranges::move(awaited, std::back_inserter(refused));
            queue->erase(awaited.begin(), awaited.end());
        }
    }
    for (const Job& job : refused) job.done(false);
}

void Lane::requeue(std::deque<Job> jobs) {
    if (jobs.empty()) return;
    {
        const std::scoped_lock lock(queue_mutex_);
        queued_.insert(queued_.begin(), jobs.begin(), jobs.end());
    }
    if (!owner_.is_up()) refuse_queued();
}

Continuity Lane::resume() {
    const std::scoped_lock lock(work_mutex_);
    if (unsettled_) {
        const bool committed = database_->was_committed();
        finish(*std::exchange(unsettled_, std::nullopt), committed);
    }
    return database_->probe();
}

Lane::Batch Lane::take_batch() {
    // Other servers wait for a transaction's locks, and for the heartbeat that commits with it.
    constexpr std::ptrdiff_t most_jobs_if_shared = 64;
    const std::scoped_lock lock(queue_mutex_);
    const auto end = database_->cluster() == nullptr
                         ? queued_.end()
                         : queued_.begin() + std::min(std::ssize(queued_), most_jobs_if_shared);
    Batch batch{{std::move_iterator(queued_.begin()), std::move_iterator(end)}};
    queued_.erase(queued_.begin(), end);
    if (!low_priority_.empty()) {
        batch.jobs.push_back(std::move(low_priority_.front()));
        low_priority_.pop_front();
    }
    return batch;
}

Job Lane::job_for(Chore& chore, Instant now) {
    chore.due = now + chore.interval;
    const auto work = [&chore, now](Transaction& transaction) {
        if (chore.work(transaction)) chore.due = now;
    };
    return {work, [](bool) {}, chore.recover};
}

void Lane::step(Instant now) {
    const std::scoped_lock lock(work_mutex_);
    if (!owner_.is_up()) return;
    step_began_ = now;
    Batch batch = take_batch();
    for (Chore& chore : chores_) {
        if (now >= chore.due) batch.jobs.push_back(job_for(chore, now));
    }
    try {
        transact(batch);
    } catch (const CommitUnknown& failure) {
        owner_.go_down(failure.what());
        requeue(std::exchange(batch.put_off, {}));
        unsettled_.emplace(std::move(batch));
        return;
    } catch (const StoreFailure& failure) {
        database_->roll_back();
        owner_.go_down(failure.what());
        return finish(std::move(batch), false);
    }
    finish(std::move(batch), true);
}

bool Lane::run_alone(Work work) {
    bool has_committed = false;
    run_or_throw({{{std::move(work), [&](bool committed) { has_committed = committed; }}}});
    return has_committed;
}

void Lane::free_space(Instant now) {
    constexpr int most_portions = 100;
    step_began_ = now;
    for (Chore& chore : chores_) {
        if (!chore.frees_space) continue;
        chore.due = {};
        for (int portions = 0; chore.due <= now && portions < most_portions; ++portions)
            run_or_throw({{job_for(chore, now)}});
    }
}

void Lane::make_chores_due() {
    for (Chore& chore : chores_) chore.due = {};
}

void Lane::run_or_throw(Batch batch) {
    try {
        transact(batch);
    } catch (const StoreFailure&) {
        database_->roll_back();
        finish(std::move(batch), false);
        throw;
    }
    finish(std::move(batch), true);
}

void Lane::transact(Batch& batch) {
    while (!batch.jobs.empty()) {
        const Instant began = std::chrono::steady_clock::now();
        database_->begin();
        Transaction transaction(database_->sql(), database_->cluster(), last_moment_, owner_.wall_clock());
        if (!run_jobs(transaction, batch)) continue;
        batch.undo = std::move(transaction.undo_);
        // Mail is collected last and delivered first, so whatever a job has read was announced before its result.
        if (!collect_mail(batch)) continue;
        std::ranges::move(transaction.effects_, std::back_inserter(batch.effects));
        batch.hintings = std::move(transaction.hintings_);
        database_->commit();
        return commit_times_.record(std::chrono::steady_clock::now() - began);
    }
}

/// Gives false if it has rolled back, and the jobs that are left must run again. A job that fails is taken out.
///
/// Locks are waited for only at the start, and in the order of their keys, so servers cannot deadlock.
bool Lane::run_jobs(Transaction& transaction, Batch& batch) {
    auto job = std::ranges::find_if(batch.jobs, [](const Job& each) { return !each.awaited.empty(); });
    try {
        LockKeys awaited;
        for (const Job& each : batch.jobs) awaited.insert(each.awaited.begin(), each.awaited.end());
        if (!awaited.empty()) transaction.await_locks(awaited);

        for (job = batch.jobs.begin(); job != batch.jobs.end();) {
            try {
                job->work(transaction);
                if (job->done) transaction.after_commit([done = job->done] { done(true); });
                ++job;
            } catch (const Transaction::Contended& contended) {
                job->awaited.insert(contended.keys.begin(), contended.keys.end());
                if (contended.has_begun) break;
                batch.put_off.push_back(std::move(*job));
                job = batch.jobs.erase(job);
            }
        }
    } catch (const Outage&) {
        for (const Task& undo : transaction.undo_) undo();
        throw;
    } catch (const std::exception& failure) {
        roll_back(transaction.undo_);
        job->awaited.clear();
        if (job->recover && job->recover(failure)) return false;
        report_failure("a job in the store failed", failure);
        if (job->done) job->done(false);
        batch.jobs.erase(job);
        return false;
    }
    if (job == batch.jobs.end() && !batch.jobs.empty()) return true;
    roll_back(transaction.undo_);
    // The transaction that follows waits for locks in any case, so those that were put off need not wait longer.
    batch.jobs.insert(job, batch.put_off.begin(), batch.put_off.end());
    batch.put_off.clear();
    return false;
}

void Lane::roll_back(const std::vector<Task>& undo) {
    database_->roll_back();
    for (const Task& task : undo) task();
}

/// Gives false if that has failed and undone the transaction. The jobs then do without mail for a while.
bool Lane::collect_mail(Batch& batch) {
    Cluster* cluster = database_->cluster();
    if (cluster == nullptr || !owner_.deliver || step_began_ < mail_due_) return true;
    try {
        for (Envelope& mail : cluster->collect_mail()) batch.effects.emplace_back(std::move(mail));
        return true;
    } catch (const Outage&) {
        throw;
    } catch (const StoreFailure& failure) {
        report_failure("cannot read the mail from other servers", failure);
        mail_due_ = step_began_ + std::chrono::seconds(1);
        roll_back(std::exchange(batch.undo, {}));
        return false;
    }
}

void Lane::finish(Batch batch, bool committed) {
    requeue(std::move(batch.put_off));
    if (!committed) {
        for (const Task& undo : batch.undo) undo();
        for (const Job& job : batch.jobs) {
            if (job.done) job.done(false);
        }
        std::erase_if(batch.jobs, [](const Job& job) { return job.done != nullptr; });
        return requeue(std::move(batch.jobs));
    }
    for (const auto& effect : batch.effects) {
        std::visit(Overloaded{[this](const Envelope& mail) { owner_.deliver(mail); }, [](const Task& task) { task(); }},
                   effect);
    }
    Cluster* cluster = database_->cluster();
    if (cluster == nullptr || batch.jobs.empty()) return;
    try {
        for (const Transaction::Hinting& add_hints : batch.hintings) add_hints(database_->sql(), *cluster);
        cluster->send_hints();
    } catch (const StoreFailure& failure) {
        log::debug(fmt::format("hints were lost, so the other servers must poll: {}", failure.what()));
    }
}

}  // namespace inarow
