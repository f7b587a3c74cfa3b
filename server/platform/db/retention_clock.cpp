#include "server/platform/db/retention_clock.hpp"

#include <utility>

#include <fmt/format.h>

#include "server/platform/db/checker.hpp"
#include "server/platform/db/failures.hpp"
#include "server/platform/log.hpp"

namespace inarow {
namespace {

RetentionClock::State load_retention_clock(Sql& sql, WallTime wall) {
    const SqlRows rows = sql.run("SELECT record FROM retention_clock WHERE id = 0");
    try {
        return rows.empty() ? RetentionClock::State{wall} : stored::decode<RetentionClock::State>(rows[0][0].bytes);
    } catch (const Damaged& damage) {
        report_failure("cannot read when the server last ran", damage);
        return {};
    }
}

}  // namespace

Tables RetentionClock::tables() {
    return {.common = "CREATE TABLE retention_clock (id {key}, record bytea NOT NULL);",
            .check = [](Checker& checker) { checker.records<State>("retention_clock"); }};
}

WallTime RetentionClock::read(Sql& sql, WallTime wall, Instant now) {
    if (!state_) {
        state_ = load_retention_clock(sql, wall);
        read_at_ = now;
    }
    const auto elapsed = std::chrono::floor<Millis>(now - std::exchange(read_at_, now));
    state_->believed += elapsed;
    if (in_doubt_) state_->doubted_for += elapsed;

    const Millis jump = wall - state_->believed;
    const bool was_in_doubt =
        std::exchange(in_doubt_, std::chrono::abs(jump) > largest_step && state_->doubted_for < probation);
    if (!in_doubt_) {
        state_ = {.believed = wall};
    } else if (!was_in_doubt && jump > Millis(0)) {
        log::warning(fmt::format(
            "the clock is {} h later than expected: it has jumped, or the server was stopped. Until the server has run "
            "with it for a day, nothing is deleted on that account",
            std::chrono::round<std::chrono::hours>(jump).count()));
    }

    if (!saved_at_ || now - *saved_at_ >= std::chrono::minutes(10)) {
        saved_at_ = now;
        sql.run("INSERT INTO retention_clock (id, record) VALUES (0, $1) ON CONFLICT (id) DO UPDATE SET record = $1",
                {Blob{stored::encode(*state_)}});
    }
    return std::min(wall, state_->believed);
}

}  // namespace inarow
