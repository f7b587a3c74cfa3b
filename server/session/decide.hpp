// The rules of a session: what a command leads to.
#pragma once

#include <variant>

#include "protocol/messages.hpp"
#include "server/session/commands.hpp"
#include "server/session/session.hpp"

namespace inarow {

inline constexpr int max_offers_per_game = 200;

/// The command is in order, and there is nothing to store.
struct NoChange {};

/// Both want another game. The caller makes up its id, and stores it together with a Rematched event.
struct StartRematch {};

using Decision = std::variant<NoChange, message::Error, Event, StartRematch>;

struct Circumstances {
    Instant now;        ///< When the command arrived.
    Links whereabouts;  ///< Where the players of a finished game are connected now.
};

/// Deadlines come first: see overdue().
Decision decide(const Session& session, const Actor& actor, const Command& command, const Circumstances& circumstances);

/// The same settings with the sides swapped.
event::Started rematch_of(const Session& session);

}  // namespace inarow
