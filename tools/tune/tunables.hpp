#pragma once

#include <array>
#include <string_view>

#include "engine/search/parameters.hpp"

namespace inarow::tune {

struct Tunable {
    std::string_view name;
    int search::Parameters::* field;
    int least;
    int step;  ///< A change of this size should cost a few Elo near the best value.
};

using search::Parameters;

inline constexpr auto tunables = std::to_array<Tunable>({
    {"aspiration", &Parameters::aspiration, 5, 15},
    {"futility_per_ply", &Parameters::futility_per_ply, 0, 16},
    {"razor_base", &Parameters::razor_base, 0, 70},
    {"razor_per_ply", &Parameters::razor_per_ply, 0, 50},
    {"defence_cost", &Parameters::defence_cost, 0, 4},
    {"leaf_defence", &Parameters::leaf_defence, 0, 12},
    {"rank_weight", &Parameters::rank_weight, 0, 4},
    {"rank_depth_weight", &Parameters::rank_depth_weight, 0, 9},
    {"policy_gap_weight", &Parameters::policy_gap_weight, 0, 4},
    {"pv_relief", &Parameters::pv_relief, 0, 6},
    {"prune_slack", &Parameters::prune_slack, -30, 9},
    {"no_tt_move_reduction", &Parameters::no_tt_move_reduction, 0, 8},
    {"fours_per_leaf", &Parameters::fours_per_leaf, 1, 8},
    {"history_weight", &Parameters::history_weight, 0, 8},
    {"refutation_bonus", &Parameters::refutation_bonus, 0, 4},
});

}  // namespace inarow::tune
