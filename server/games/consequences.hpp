// The events that nobody asks for: those that follow from time, from who is connected, and from an offer to a bot.
//
// Each is derived from the present state and not from a change, so a server that takes a game over finds what is due.
#pragma once

#include <optional>

#include "server/games/context.hpp"

namespace inarow::games {

struct Deadline {
    Instant at;
    std::optional<Seat> winner;
    Reason reason{};
};

/// When the present turn runs out, if it does.
std::optional<Deadline> turn_deadline(const Context& context);
/// When an absent player's grace runs out.
Deadline grace_deadline(const Context& context, Seat absent);

/// The first deadline that this server must enforce. A connected player's time is kept by their own server alone:
/// only it knows when their move arrived, and if it has died they must not lose for that.
std::optional<Deadline> next_deadline(const Context& context);

/// What makes good an outage. It aborts the game if that has cost a player who cannot come back.
Event interruption(const Context& context);

/// The event that must be stored before any command is decided.
std::optional<Event> due_event(const Context& context);

}  // namespace inarow::games
