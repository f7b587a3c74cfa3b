#pragma once

#include <cstdint>
#include <span>

#include "engine/search/tree.hpp"

namespace inarow::search {

/// A position with this few free cells is solved in well under a millisecond.
inline constexpr int solvable_cells = 9;

struct Result {
    Cell move;
    int score = 0;  ///< It is 0 if the move needed no search.
    int plies = 0;  ///< The deepest search that was finished.
    std::int64_t nodes = 0;
};

/// Searches ever deeper until a limit is met or the choice is clear. The move is always legal, and with at most
/// `solvable_cells` it is perfect whatever the limits. The board must be set to the position, whose game must not be
/// over. Each of the `helpers` gets a thread, which searches the same position and shares the table.
Result find_move(const Position& position, Board& board, TranspositionTable& table, const Limits& limits,
                 std::span<Board> helpers = {});

}  // namespace inarow::search
