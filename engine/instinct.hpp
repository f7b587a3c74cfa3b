#pragma once

#include "engine/dice.hpp"
#include "engine/position.hpp"
#include "engine/search/board.hpp"

/// Moves that are chosen at a glance. They are legal; the game must not be over.
namespace inarow {

/// Takes a win, usually blocks one, and otherwise looks at one line at a time, so it neither plans nor sees a fork.
/// The board must be set to the position.
Cell beginner_move(const Position& position, const search::Board& board, Dice& dice);

/// Builds and hinders as many long lines as it can: for when k is so large that a search sees nothing yet.
Cell building_move(const Position& position, Dice& dice);

/// On or next to the centre of an empty board.
Cell first_move(const Rules& rules, Dice& dice);

}  // namespace inarow
