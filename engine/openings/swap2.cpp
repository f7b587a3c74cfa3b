// Swap2, from its last step to its first. Until a colour is chosen the opener holds x.
#include "engine/openings/step.hpp"

namespace inarow::openings {
namespace swap2 {

constexpr Step opener_chooses{.actor = Side::X, .after_move = &normal_play, .after_colour = &normal_play};
constexpr Step fifth_stone{.actor = Side::O, .after_move = &opener_chooses};
constexpr Step fourth_stone{.actor = Side::O, .after_move = &fifth_stone};

constexpr Step responder_chooses{
    .actor = Side::O, .after_move = &normal_play, .after_colour = &normal_play, .after_place_two = &fourth_stone};
constexpr Step third_stone{.actor = Side::X, .after_move = &responder_chooses};
constexpr Step second_stone{.actor = Side::X, .after_move = &third_stone};

}  // namespace swap2

constexpr Step swap2_start{.actor = Side::X, .after_move = &swap2::second_stone};

}  // namespace inarow::openings
