#include "server/platform/db/store.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "protocol/overloaded.hpp"
#include "server/platform/log.hpp"

namespace inarow {
namespace {

void ignore_outcome(bool) {}

void run_all(const std::vector<Task>& tasks) {
    for (const Task& task : tasks) task();
}

}  // namespace

Store::Store(std::unique_ptr<Database> database, const EventLoops& loops, WallClock wall_clock)
    : wall_clock_(std::move(wall_clock)),
      database_(std::move(database)),
      cluster_(database_->cluster()),
      here_(is_shared() ? cluster_->here() : ServerId{0}) {
    for (EventLoop* loop : loops) {
        loop->at_end_of_turn([this] {
            wake();
            return 0;
        });
    }
    if (is_shared()) every(Cluster::heartbeat_interval, std::bind_front(&Store::take_over_dead_servers, this));
}

Store::~Store() {
    stop();
}

void Store::every(Millis interval, std::function<bool(Transaction&)> work) {
    chores_.push_back({interval, std::move(work)});
}

void Store::prune_with(std::function<bool(Transaction&, const PruningRound&)> prune, Recover recover) {
    const auto work = [this, prune = std::move(prune)](Transaction& transaction) {
        // On a full disk there is little room for the write-ahead log.
        return prune(transaction,
                     {retention_clock_.read(transaction.sql(), transaction.now(), step_began_), is_up() ? 200U : 10U});
    };
    chores_.push_back(
        {.interval = std::chrono::minutes(1), .work = work, .recover = std::move(recover), .frees_space = true});
}

void Store::on_dead_server(std::function<bool(Transaction&, ServerId)> take_over) {
    takeovers_.push_back(std::move(take_over));
}

void Store::open() {
    bool opened = false;
    Batch batch;
    batch.jobs.push_back({[this](Transaction& transaction) { take_over_dead_servers(transaction); },
                          [&](bool committed) { opened = committed; }});
    transact(batch);
    finish(std::move(batch), true);
    if (!opened) throw StoreFailure("cannot take up the unfinished games: see the log");
    if (!is_shared()) return;
    cluster_->listen([this](std::string_view hint) {
        if (hint != Cluster::mail_hint) return on_hint(hint);
        submit({[](Transaction&) {}, ignore_outcome});
        wake();
    });
}

void Store::start() {
    thread_ = std::thread([this] { run(); });
}

void Store::stop() {
    {
        const std::scoped_lock lock(mutex_);
        if (std::exchange(stopping_, true)) return;
    }
    woken_.notify_one();
    if (thread_.joinable()) thread_.join();
    if (!is_shared()) return;
    if (is_up()) cluster_->leave();
    cluster_->stop_listening();
}

void Store::submit(Job job, Priority priority) {
    {
        // The check is made under the lock, or a job could slip in behind go_down() and wait the outage out.
        const std::scoped_lock lock(mutex_);
        if (!job.done || is_up()) {
            std::deque<Job>& queue = priority == Priority::Low ? low_priority_ : queued_;
            queue.insert(priority == Priority::First ? queue.begin() : queue.end(), std::move(job));
            has_new_jobs_ = true;
            return;
        }
    }
    job.done(false);
}

void Store::submit_until_done(Work work) {
    // A lock that timed out or a deadlock may not happen again, while a damaged row will.
    submit({.work = std::move(work), .recover = [tries = 0](const std::exception&) mutable { return ++tries < 3; }});
}

void Store::wake() {
    if (has_new_jobs_.exchange(false)) woken_.notify_one();
}

void Store::run() {
    constexpr Millis retry_interval{250};
    for (std::unique_lock lock(mutex_); !stopping_; lock.lock()) {
        if (is_up()) {
            woken_.wait_until(lock, std::ranges::min_element(chores_, {}, &Chore::due)->due,
                              [this] { return stopping_ || !queued_.empty() || !low_priority_.empty(); });
        } else {
            woken_.wait_for(lock, retry_interval, [this] { return stopping_; });
        }
        if (stopping_) return;
        lock.unlock();
        step(std::chrono::steady_clock::now());
    }
}

bool Store::take_over_dead_servers(Transaction& transaction) {
    for (const ServerId dead : is_shared() ? cluster_->find_dead() : std::vector{here_}) {
        transaction.lock();
        if (std::ranges::any_of(takeovers_, [&](const auto& take_over) { return take_over(transaction, dead); })) {
            return true;
        }
        if (is_shared()) cluster_->mark_taken_over(dead);
    }
    return false;
}

Store::Batch Store::take_batch() {
    const std::scoped_lock lock(mutex_);
    // In an outage the batch is about to fail, and all of these with it.
    for (bool more = true; more && !low_priority_.empty(); more = !is_up()) {
        queued_.push_back(std::move(low_priority_.front()));
        low_priority_.pop_front();
    }
    return {std::exchange(queued_, {})};
}

Job Store::job_for(Chore& chore, Instant now) {
    chore.due = now + chore.interval;
    const auto work = [&chore, now](Transaction& transaction) {
        if (chore.work(transaction)) chore.due = now;
    };
    return {work, ignore_outcome, chore.recover};
}

void Store::step(Instant now) {
    step_began_ = now;
    if (!is_up()) return try_to_recover();
    Batch batch = take_batch();
    for (Chore& chore : chores_) {
        if (now >= chore.due) batch.jobs.push_back(job_for(chore, now));
    }
    try {
        transact(batch);
    } catch (const CommitUnknown& failure) {
        unsettled_.emplace(std::move(batch));
        go_down(failure.what());
        return finish(take_batch(), false);
    } catch (const StoreFailure& failure) {
        database_->roll_back();
        go_down(failure.what());
        for (Job& job : take_batch().jobs) batch.jobs.push_back(std::move(job));
        return finish(std::move(batch), false);
    }
    finish(std::move(batch), true);
}

/// A job that fails is taken out of the batch, and the others are run again.
void Store::transact(Batch& batch) {
    while (!batch.jobs.empty()) {
        const Instant began = std::chrono::steady_clock::now();
        database_->begin();
        Transaction transaction(database_->sql(), cluster_, last_moment_, wall_clock_());
        auto job = batch.jobs.begin();
        try {
            for (; job != batch.jobs.end(); ++job) {
                job->work(transaction);
                if (job->done) transaction.after_commit([done = job->done] { done(true); });
            }
        } catch (const Outage&) {
            run_all(transaction.undo_);
            throw;
        } catch (const std::exception& failure) {
            database_->roll_back();
            run_all(transaction.undo_);
            if (job->recover && job->recover(failure)) continue;
            report_failure("a job in the store failed", failure);
            if (job->done) job->done(false);
            batch.jobs.erase(job);
            continue;
        }
        batch.undo = std::move(transaction.undo_);
        // Mail is collected last and delivered first, so whatever a job has read was announced before its result.
        if (!collect_mail(batch)) continue;
        std::ranges::move(transaction.effects_, std::back_inserter(batch.effects));
        database_->commit();
        return commit_times_.record(std::chrono::steady_clock::now() - began);
    }
}

/// Gives false if that has failed and undone the transaction. The jobs then do without mail for a while.
bool Store::collect_mail(Batch& batch) {
    if (!is_shared() || step_began_ < mail_due_) return true;
    try {
        for (Envelope& mail : cluster_->collect_mail()) batch.effects.emplace_back(std::move(mail));
        return true;
    } catch (const Outage&) {
        throw;
    } catch (const StoreFailure& failure) {
        report_failure("cannot read the mail from other servers", failure);
        mail_due_ = step_began_ + std::chrono::seconds(1);
        database_->roll_back();
        run_all(std::exchange(batch.undo, {}));
        return false;
    }
}

void Store::finish(Batch batch, bool committed) {
    if (!committed) {
        run_all(batch.undo);
        for (const Job& job : batch.jobs) {
            if (job.done) job.done(false);
        }
        std::erase_if(batch.jobs, [](const Job& job) { return job.done != nullptr; });
        const std::scoped_lock lock(mutex_);
        queued_.insert(queued_.begin(), batch.jobs.begin(), batch.jobs.end());
        return;
    }
    for (const auto& effect : batch.effects) {
        std::visit(Overloaded{[this](const Envelope& mail) { deliver(mail); }, [](const Task& task) { task(); }},
                   effect);
    }
    if (!is_shared() || batch.jobs.empty()) return;
    try {
        on_hinting(database_->sql(), *cluster_);
        cluster_->send_hints();
    } catch (const StoreFailure& failure) {
        log::debug(fmt::format("hints were lost, so the other servers must poll: {}", failure.what()));
    }
}

void Store::deliver(const Envelope& mail) {
    try {
        const auto handler = mail_handlers_.find(mail.kind);
        if (handler == mail_handlers_.end()) throw Damaged("its kind is unknown");
        handler->second(mail.bytes);
    } catch (const std::exception& failure) {
        report_failure("dropping mail from another server", failure);
    }
}

void Store::go_down(std::string_view cause) {
    ++era_;
    log::error(fmt::format("cannot store games, and refusing requests until that works again: {}", cause));
}

void Store::try_to_recover() {
    if (expelled_) return;
    try {
        if (unsettled_) {
            const bool committed = database_->was_committed();
            finish(*std::exchange(unsettled_, std::nullopt), committed);
        }
        face_failover(database_->probe());
    } catch (const Expelled& expulsion) {
        log::warning(expulsion.what());
        expelled_ = true;
        return on_expelled();
    } catch (const StoreFailure& failure) {
        log::debug(fmt::format("still cannot store games: {}", failure.what()));
        if (!is_shared()) prune_in_outage();
        return;
    }
    ++era_;
    for (Chore& chore : chores_) chore.due = {};
    log::info("storing games again");
    on_outage_over();
}

/// PostgreSQL gains nothing by this, since it frees the space of deleted rows only later.
void Store::prune_in_outage() {
    constexpr int most_portions = 100;
    for (Chore& chore : chores_) {
        if (!chore.frees_space) continue;
        chore.due = {};
        for (int portions = 0; chore.due <= step_began_ && portions < most_portions; ++portions) {
            Batch batch{{job_for(chore, step_began_)}};
            try {
                transact(batch);
            } catch (const StoreFailure& failure) {
                database_->roll_back();
                log::debug(fmt::format("cannot prune either: {}", failure.what()));
                return finish(std::move(batch), false);
            }
            finish(std::move(batch), true);
        }
    }
}

void Store::face_failover(Continuity continuity) {
    if (continuity == Continuity::Unbroken) return;
    trusted_since_ = Era{era_ + 1};
    if (continuity == Continuity::Broken) {
        log::error(
            "the database has lost commits, as after a failover to a standby that was behind; games go on from "
            "what survived");
        submit_until_done([this](Transaction& transaction) { on_history_lost(transaction); });
    }
    submit_until_done([this](Transaction& transaction) { on_history_doubted(transaction); });
}

}  // namespace inarow
