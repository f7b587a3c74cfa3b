#pragma once

#include <cstdint>
#include <vector>

#include "engine/position.hpp"

/// The renju games that cost the most to judge, of those that `inarow-ladder costly-renju` has found.
namespace inarow::test {

inline constexpr Rules largest_renju{Variant::Renju, max_board_side, max_board_side, 5};

/// The work that a game makes costly: listing the forbidden cells at its end, judging the worst one of those cells,
/// or checking and playing all of its moves.
enum class RenjuWork : std::uint8_t { AllCells, OneCell, Replay };

/// The game is legal, unfinished, and leaves x to move.
std::vector<Cell> costly_renju_game(RenjuWork work);

/// A bot wins those games without a search. In this diagram it must search, and meets costly fouls at every turn.
Position costly_renju_diagram();

/// Counts the nodes of `FoulFinder` that the work takes. It returns 0 if the game is illegal or finished.
std::int64_t renju_nodes(const std::vector<Cell>& game, RenjuWork work);

}  // namespace inarow::test
