#pragma once

#include <optional>

#include "engine/side.hpp"

/// An opening rule is a state machine, written as a graph of constant steps. To add one, write its steps in a file of
/// their own, and name its first step here and in `first_step_of`. The bots play it with no change.
namespace inarow::openings {

/// What one person may do, and the step that each action leads to. An action that leads nowhere is not offered.
struct Step {
    /// The colour held by the person who must act, which need not be the colour of the next stone.
    Side actor = Side::X;
    /// A stone must be within this many rows and columns of the centre.
    std::optional<int> radius;
    /// Placing a stone is always offered. Where a colour may be chosen, it also takes the colour of that stone.
    const Step* after_move = nullptr;
    const Step* after_colour = nullptr;
    const Step* after_place_two = nullptr;
    /// The next stone must then be one of those proposed.
    const Step* after_proposal = nullptr;
    int proposal_size = 0;
};

/// Every rule ends here. From now on each person plays the stones of their own colour.
inline constexpr Step normal_play{};

extern const Step swap2_start;
extern const Step taraguchi10_start;

}  // namespace inarow::openings
