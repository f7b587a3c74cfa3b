#include <vector>

#include "engine/bot.hpp"
#include "engine/prng.hpp"

namespace inarow {

Cell random_move(const Position& position, std::uint64_t seed) {
    Prng prng(seed, position.ply().count);
    // Guessing is quickest while the board has room, and as uniform as choosing from the list.
    for (int guess = 0; guess < 16; ++guess) {
        const Cell cell{prng.below(position.rules().rows), prng.below(position.rules().cols)};
        if (position.legality(cell) == Legality::Legal) return cell;
    }
    const std::vector<Cell> cells = position.legal_cells();
    return cells[prng.below(cells.size())];
}

}  // namespace inarow
