#pragma once

#include "engine/openings/state.hpp"
#include "engine/search/tree.hpp"

namespace inarow::openings {

/// Finds a searching bot's next action in an opening that is not over. It goes by the rule's steps, not by its name.
OpeningAction search_action(const Position& position, const OpeningState& opening, const search::Model& model,
                            search::Board& board, search::TranspositionTable& table, const search::Limits& limits);

}  // namespace inarow::openings
