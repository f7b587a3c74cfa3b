#pragma once

#include <cstddef>
#include <vector>

#include "engine/analysis/analyser.hpp"
#include "engine/analysis/workspace.hpp"

namespace inarow::analysis {

/// Does the work of `Analyser::analyse`. The game must not be over.
std::vector<Variation> best_variations(Workspace& workspace, const Position& position, std::size_t count,
                                       const Analyser::TimeUsed& time_used);

}  // namespace inarow::analysis
