#include <vector>

#include "engine/bot.hpp"
#include "engine/dice.hpp"

namespace inarow {

Cell random_move(const Position& position, std::uint64_t seed) {
    Dice dice(seed, position.ply().count);
    // Guessing is quickest while the board has room, and as uniform as choosing from the list.
    for (int guess = 0; guess < 16; ++guess) {
        const Cell cell{dice.below(position.rules().rows), dice.below(position.rules().cols)};
        if (position.legality(cell) == Legality::Legal) return cell;
    }
    const std::vector<Cell> cells = position.legal_cells();
    return cells[dice.below(cells.size())];
}

}  // namespace inarow
