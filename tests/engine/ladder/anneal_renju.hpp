#pragma once

#include <cstdint>
#include <iosfwd>

#include "tests/engine/costly_renju.hpp"

namespace inarow::ladder {

/// Looks for a costlier game than the known one by simulated annealing, and writes the costliest and its nodes.
void anneal_renju(test::RenjuWork work, int steps, std::uint64_t seed, std::ostream& out);

}  // namespace inarow::ladder
