#include "server/platform/jobs/jobs.hpp"

#include <fmt/format.h>

#include "server/platform/db/checker.hpp"
#include "server/platform/sleep.hpp"

namespace inarow::jobs {
namespace {

/// So often a server looks for the jobs that it was not told of.
constexpr Millis poll_interval{1000};
constexpr Millis first_pause{2000};
constexpr Millis longest_pause = std::chrono::hours(1);

std::int64_t due_column(WallTime time) {
    return time.time_since_epoch().count();
}

void check_jobs(Checker& checker) {
    checker.rows("jobs", "subject, due_ms, holder", [](const SqlRow& row) {
        Checker::require(!row[1].is_null || !row[2].is_null, "it is neither due nor held");
    });
}

}  // namespace

Tables tables() {
    // While a job is held, `due_ms` is when it must run again, if at all.
    return {.common = R"sql(
                CREATE TABLE jobs (kind text NOT NULL, subject bigint NOT NULL, due_ms bigint, holder bigint,
                                   PRIMARY KEY (kind, subject));
                CREATE INDEX jobs_in_order ON jobs (kind, due_ms) WHERE holder IS NULL;
                CREATE INDEX jobs_held ON jobs (kind, holder) WHERE holder IS NOT NULL;
            )sql",
            .imported = {"jobs"},
            .check = check_jobs};
}

Queue::Queue(std::string_view kind, int most_at_once, EventLoop& loop, Store& store, Metrics& metrics, Run run)
    : kind_(kind),
      lock_(lock_key("jobs", kind)),
      most_at_once_(most_at_once),
      loop_(loop),
      store_(store),
      run_(std::move(run)),
      timer_(loop) {
    store.every(poll_interval, [this](Transaction& transaction) {
        claim(transaction);
        waiting_ = transaction
                       .run("SELECT count(*) FROM jobs WHERE kind = $1 AND holder IS NULL AND due_ms <= $2",
                            {kind_, due_column(transaction.now())})[0][0]
                       .as<std::int64_t>();
        return false;
    });
    metrics.gauge("inarow_jobs_waiting", "Jobs that are due, and that no server has taken.",
                  [this] { return waiting_.load(); }, {"kind", kind});
    store.on_dead_server([this](Transaction& transaction, ServerId dead) {
        release_all(transaction, dead);
        return false;
    });
    // The end of a run may be among what was lost.
    store.on_history_lost.add([this](Transaction& transaction) { release_all(transaction, transaction.here()); });
}

void Queue::request(Transaction& transaction, Subject subject, WallTime due) {
    transaction.lock({lock_});
    const SqlRows changed = transaction.run(
        "INSERT INTO jobs (kind, subject, due_ms) VALUES ($1, $2, $3) ON CONFLICT (kind, subject)"
        " DO UPDATE SET due_ms = $3 WHERE jobs.due_ms IS NULL OR jobs.due_ms > $3 RETURNING holder",
        {kind_, subject, due_column(due)});
    if (!changed.empty() && changed[0][0].is_null) claim(transaction);
}

void Queue::claim(Transaction& transaction) {
    const auto read_next = [&] {
        return transaction.run(
            "SELECT subject, due_ms FROM jobs WHERE kind = $1 AND holder IS NULL"
            " AND (SELECT count(*) FROM jobs WHERE kind = $1 AND holder = $2) < $3 ORDER BY due_ms LIMIT 1",
            {kind_, transaction.here(), most_at_once_});
    };
    for (SqlRows next = read_next(); !next.empty(); next = read_next()) {
        const auto subject = next[0][0].as<Subject>();
        if (const WallTime due(next[0][1].as<Millis>()); due > transaction.now()) {
            if (due <= transaction.now() + poll_interval) transaction.after_commit([this, due] { claim_at(due); });
            return;
        }
        // Most often none is due, and finding that out needs no lock.
        transaction.lock({lock_});
        const SqlRows taken = transaction.run(
            "UPDATE jobs SET holder = $3, due_ms = NULL WHERE kind = $1 AND subject = $2 AND holder IS NULL"
            " RETURNING subject",
            {kind_, subject, transaction.here()});
        if (!taken.empty()) transaction.after_commit([this, subject] { start(subject); });
    }
}

void Queue::claim_at(WallTime due) {
    loop_.post([this, due] {
        const Instant at = loop_.now() + (due - loop_.wall_now());
        if (timer_.fires_by(at)) return;
        timer_.start(at, [this] { store_.submit({std::bind_front(&Queue::claim, this), [](bool) {}}); });
    });
}

void Queue::start(Subject subject) {
    loop_.post([this, subject] {
        const auto run = running_.insert(running_.end(), carry_out(subject));
        run->start([this, run] { running_.erase(run); });
    });
}

Async<std::monostate> Queue::carry_out(Subject subject) {
    std::optional<Millis> retry_after;
    try {
        co_await run_(loop_, subject);
        pauses_.erase(subject);
    } catch (const std::exception& failure) {
        // Damage does not go away, and must not fill the log. An outage is not the job's fault.
        retry_after = first_pause;
        if (store_.is_up()) {
            retry_after = pauses_[subject] = std::clamp(2 * pauses_[subject], first_pause, longest_pause);
            report_failure(fmt::format("the job of a {} failed, and will run again", kind_), failure);
        }
    }
    const auto end_lease = [&](Transaction& transaction) {
        release(transaction, subject, retry_after);
        return std::monostate{};
    };
    // Nobody else would end the lease of a server that lives.
    while (true) {
        try {
            co_return co_await store_.transact(loop_, end_lease);
        } catch (const StoreFailure&) {
            retry_after = retry_after.value_or(Millis{0});
        }
        co_await sleep_for(loop_, poll_interval);
    }
}

void Queue::release(Transaction& transaction, Subject subject, std::optional<Millis> retry_after) {
    transaction.lock({lock_});
    if (retry_after) {
        transaction.run("UPDATE jobs SET due_ms = $3 WHERE kind = $1 AND subject = $2",
                        {kind_, subject, due_column(transaction.now() + *retry_after)});
    }
    transaction.run("DELETE FROM jobs WHERE kind = $1 AND subject = $2 AND holder = $3 AND due_ms IS NULL",
                    {kind_, subject, transaction.here()});
    transaction.run("UPDATE jobs SET holder = NULL WHERE kind = $1 AND subject = $2 AND holder = $3",
                    {kind_, subject, transaction.here()});
    claim(transaction);
}

void Queue::release_all(Transaction& transaction, ServerId holder) {
    transaction.lock({lock_});
    transaction.run("UPDATE jobs SET holder = NULL, due_ms = $3 WHERE kind = $1 AND holder = $2",
                    {kind_, holder, due_column(transaction.now())});
}

}  // namespace inarow::jobs
