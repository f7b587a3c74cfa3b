#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/analysis/analyser.hpp"
#include "engine/analysis/workspace.hpp"

/// The searches of a review. Each spends a fixed number of nodes at most, so its result depends on the position alone,
/// unless the `budget` that it is a part of runs out. The game must not be over.
namespace inarow::analysis {

/// The bots' search gets this many nodes in each position.
inline constexpr std::int64_t nodes_per_estimate = 120'000;

/// Returns a forced win if one is found, and otherwise the search's best move. It does not look for a forced loss.
Variation assess(Workspace& workspace, const Position& position, Budget& budget);

/// Returns a move against which no win is found, or the longest defence if every move is proven to lose. Returns
/// nothing if neither was settled. `likeliest` is tried first.
std::optional<Variation> find_defence(Workspace& workspace, const Position& position, Cell likeliest, Budget& budget);

}  // namespace inarow::analysis
