// The schedule of a round robin, by the circle method.
#pragma once

#include <vector>

#include "server/tournaments/pairing/board.hpp"

namespace inarow::tournaments {

/// In an odd field each round has a bye, so there is one round more.
int round_robin_rounds(int players);

/// Rounds count from 1. Over all of them each two meet once, and each begins half of their games, to within one.
std::vector<Board> pair_round_robin(std::size_t players, int round);

}  // namespace inarow::tournaments
