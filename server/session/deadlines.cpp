#include "server/session/deadlines.hpp"

namespace inarow {
namespace {

std::optional<Deadline> turn_deadline(const Session& session, const TimeLimits& limits) {
    const Side mover = session.position.turn();
    if (session.settings.clock) {
        return Deadline{session.turn_began + session.seats[mover].left, other(mover), Reason::Timeout};
    }
    if (session.seats.x.player.bot || session.seats.o.player.bot) {
        return Deadline{session.turn_began + limits.idle_bot_game, std::nullopt, Reason::Aborted};
    }
    if (limits.turn == Millis{0}) return std::nullopt;
    return Deadline{session.turn_began + limits.turn, other(mover), Reason::Timeout};
}

Deadline grace_deadline(const Session& session, const TimeLimits& limits, Side absent) {
    const Instant at = session.seats[absent].away_since + limits.grace;
    if (session.seats[other(absent)].away()) return {at, std::nullopt, Reason::Aborted};
    return {at, other(absent), Reason::Abandoned};
}

}  // namespace

std::optional<Deadline> next_deadline(const Session& session, const TimeLimits& limits, ServerId here) {
    if (session.result) return std::nullopt;
    std::optional<Deadline> first;
    const auto& mover = session.seats[session.position.turn()].link;
    if (!mover || mover->server == here) first = turn_deadline(session, limits);
    for (const Side side : both_sides) {
        if (!session.seats[side].away()) continue;
        const Deadline grace = grace_deadline(session, limits, side);
        if (!first || grace.at < first->at) first = grace;
    }
    return first;
}

std::optional<event::Ended> overdue(const Session& session, const TimeLimits& limits, ServerId here, Instant now) {
    const auto deadline = next_deadline(session, limits, here);
    if (!deadline || now < deadline->at) return std::nullopt;
    return event::Ended{deadline->winner, deadline->reason, session.time_left(session.position.turn(), deadline->at)};
}

}  // namespace inarow
