#pragma once

#include "engine/position.hpp"
#include "engine/prng.hpp"
#include "engine/search/board.hpp"

/// These functions choose a legal move without searching. The game must not be over.
namespace inarow {

/// Takes a win, usually blocks one, and otherwise looks at one line at a time, so it neither plans nor sees a fork.
/// The board must be set to the position.
Cell beginner_move(const Position& position, const search::Board& board, Prng& prng);

/// Extends and blocks as many long lines as it can. It serves when k is so large that a search sees nothing yet.
Cell line_building_move(const Position& position, Prng& prng);

/// Picks a cell on or next to the centre of an empty board.
Cell first_move(const Rules& rules, Prng& prng);

}  // namespace inarow
