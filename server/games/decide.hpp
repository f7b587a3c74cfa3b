// The rules of a game between two players: what a command leads to.
#pragma once

#include <variant>

#include "server/games/commands.hpp"
#include "server/games/context.hpp"

namespace inarow::games {

inline constexpr int max_offers_per_game = 200;

/// The command is in order, and there is nothing to store.
struct NoChange {};

/// Both want another game. The caller makes up its id, and stores it together with a Rematched event.
struct StartRematch {};

using Decision = std::variant<NoChange, message::Error, Event, StartRematch>;

/// `context.now` is when the command arrived. Whatever due_event() gives comes first.
Decision decide(const Context& context, const Actor& actor, const Command& command);

/// Takes back the increments along with the moves, but leaves each player a little time to move again.
event::TookBack take_back(const Context& context, Seat asker);

/// The same settings, with the seats exchanged.
event::Started rematch_of(const Game& game);

}  // namespace inarow::games
