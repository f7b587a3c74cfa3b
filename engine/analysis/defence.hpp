#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/analysis/analyser.hpp"
#include "engine/analysis/solver.hpp"

/// These functions build on the solver: they look for a move that holds, the quickest win and the longest defence.
/// Each leaves the solver's board as it found it.
namespace inarow::analysis {

struct LostMove {
    Square square = no_square;
    int lost_in = 0;        ///< The opponent wins within this many moves.
    bool is_tight = false;  ///< A search for a quicker win has failed.
};

/// How the side to move fares against the opponent's attack. If no move holds and it is not lost, the budget ran out.
struct Resistance {
    std::vector<LostMove> lost;
    std::optional<Square> holds;  ///< No win was found against this move.
    bool is_lost = false;         ///< Every legal move is in `lost`.
};

/// Tries every legal move, starting with `first`, until one withstands a search of `nodes_per_move`.
/// There must be a legal move.
Resistance resist(Solver& solver, Budget& budget, std::int64_t nodes_per_move, Square first = no_square);

/// Looks for ever quicker wins than the one that the side to move has.
Solution shorten(Solver& solver, Budget& budget, Solution solution);

/// Puts the longest defence first. It looks for quicker wins against the first `count`, until it finds no more.
void rank_defences(Solver& solver, Budget& budget, std::vector<LostMove>& moves, std::size_t count);

/// Restates the opponent's variation for the side whose move led to it.
Variation variation_after(Cell move, Variation reply);

/// Returns the play from a position that the side to move is proven to win in `within` moves: the proof's moves
/// against the longest defence. The budget only serves to tell which defence that is.
Variation winning_variation(Solver& solver, Budget& budget, int within);

/// Returns the move, and then the opponent's `winning_variation`.
Variation losing_variation(Solver& solver, Budget& budget, const LostMove& move);

}  // namespace inarow::analysis
