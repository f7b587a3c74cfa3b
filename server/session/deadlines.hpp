// How time alone ends a game.
#pragma once

#include <chrono>
#include <optional>

#include "server/session/session.hpp"

namespace inarow {

struct TimeLimits {
    Millis grace = std::chrono::seconds(120);
    Millis turn = std::chrono::seconds(600);  ///< Zero is no limit.
    Millis idle_bot_game = std::chrono::hours(1);
};

struct Deadline {
    Instant at;
    std::optional<Side> winner;
    Reason reason{};
};

/// The first deadline that server `here` must enforce. A connected player's time is kept by their own server
/// alone: only it knows when their move arrived, and if it has died they must not lose for that.
std::optional<Deadline> next_deadline(const Session& session, const TimeLimits& limits, ServerId here);

/// The end that comes before any command that arrived at `now`.
std::optional<event::Ended> overdue(const Session& session, const TimeLimits& limits, ServerId here, Instant now);

}  // namespace inarow
