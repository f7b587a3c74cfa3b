#pragma once

#include "server/games/repository.hpp"

namespace inarow::games {

/// The append for the game's next event, with all that must commit together with it.
/// The game is borrowed to try a move, and left as it was.
Append make_append(Game& game, const StampedEvent& event, Repository& repository);

}  // namespace inarow::games
