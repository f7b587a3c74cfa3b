#pragma once

#include "engine/position.hpp"
#include "engine/prng.hpp"

namespace inarow::test {

/// A random game that is not over and has no four in it, with at least `free_cells` left. Each side leans to its own
/// half of the board, which gives many threats, overlines and fouls.
Position sharp_position(const Rules& rules, int free_cells, Prng& prng);

}  // namespace inarow::test
