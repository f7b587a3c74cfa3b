#pragma once

#include <cstddef>
#include <vector>

#include "engine/analysis/budget.hpp"
#include "engine/analysis/threats.hpp"
#include "engine/search/table.hpp"

namespace inarow::analysis {

/// What the bots' search makes of a move. That search prunes, so even a winning score is no proof.
struct Estimate {
    std::vector<Cell> moves;  ///< The principal variation starts with the move.
    int score = 0;
    double win = 0.5;  ///< The expected points of the side that makes the move.

    [[nodiscard]] Square square() const { return search::square_of(moves.front()); }
};

/// Returns the best `count` legal moves, best first, or all if there are fewer. There must be one.
std::vector<Estimate> estimate_best(Board& board, search::TranspositionTable& table, Budget& budget, std::size_t count);

/// The move must be legal.
Estimate estimate_move(Board& board, search::TranspositionTable& table, Budget& budget, Square square);

}  // namespace inarow::analysis
