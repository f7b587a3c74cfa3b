// Taraguchi-10, from its last step to its first.
#include "engine/openings/step.hpp"

namespace inarow::openings {
namespace taraguchi10 {

/// Lets the one who would place the next stone choose a colour first.
constexpr Step swap_before(const Step& stone) {
    Step step = stone;
    step.after_colour = &stone;
    return step;
}

constexpr Step last_swap{.actor = Side::O, .after_move = &normal_play, .after_colour = &normal_play};
constexpr Step fifth_stone{.actor = Side::X, .radius = 4, .after_move = &last_swap};
constexpr Step pick_fifth{.actor = Side::O, .after_move = &normal_play};
constexpr Step swap_or_propose = [] {
    Step step = swap_before(fifth_stone);
    step.after_proposal = &pick_fifth;
    step.proposal_size = 10;
    return step;
}();

constexpr Step fourth_stone{.actor = Side::O, .radius = 3, .after_move = &swap_or_propose};
constexpr Step third_swap = swap_before(fourth_stone);
constexpr Step third_stone{.actor = Side::X, .radius = 2, .after_move = &third_swap};
constexpr Step second_swap = swap_before(third_stone);
constexpr Step second_stone{.actor = Side::O, .radius = 1, .after_move = &second_swap};
constexpr Step first_swap = swap_before(second_stone);

}  // namespace taraguchi10

constexpr Step taraguchi10_start{.actor = Side::X, .radius = 0, .after_move = &taraguchi10::first_swap};

}  // namespace inarow::openings
