#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/search/tree.hpp"

/// These searches give each of some moves an exact score. There must be a move, all must be legal, and none may end
/// the game. The board must be set to the position.
namespace inarow::search {

/// Which score a ranking puts first.
enum class Aim : std::uint8_t { Highest, Lowest };

struct RankedMove {
    Cell cell;
    int score = 0;  ///< It is for the side that makes the move.
};

/// Searches ever deeper, and drops the least promising moves as it goes, but never goes below `keep`. Returns those
/// that are left, the most promising first.
std::vector<RankedMove> rank_moves(Board& board, TranspositionTable& table, const Limits& limits,
                                   const std::vector<Cell>& cells, Aim aim, std::size_t keep);

/// Returns the move that most surely leaves neither side ahead. Of equal moves it returns the first.
Cell most_balanced_move(Board& board, TranspositionTable& table, const Limits& limits, const std::vector<Cell>& cells);

}  // namespace inarow::search
