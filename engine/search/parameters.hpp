#pragma once

namespace inarow::search {

/// Depths are in these parts of a ply, since forcing moves cost less than one.
inline constexpr int one_ply = 16;

/// The search's margins, in score units, and its costs and reductions, in parts of a ply.
struct Parameters {
    int aspiration;
    /// An evaluation this far above beta is trusted.
    int futility_per_ply;
    /// With an evaluation this far below alpha, only a run of fours could help.
    int razor_base;
    int razor_per_ply;
    /// An answer to an open three costs less than a ply, and is still searched this far past the horizon.
    int defence_cost;
    int leaf_defence;
    /// Late moves are reduced by their rank, more so in deep searches, and by their gap in policy to the best move.
    int rank_weight;
    int rank_depth_weight;
    int policy_gap_weight;
    int pv_relief;
    /// A move whose reduction exceeds the depth by this much is skipped.
    int prune_slack;
    /// Internal iterative reduction: a position with no stored move is searched less deep, as it seldom matters.
    int no_tt_move_reduction;
    int fours_per_leaf;
    /// The history's weight in the order of moves, and the bonus of the killer and the countermove in policy units.
    int history_weight;
    int refutation_bonus;
};

/// The levels below max and the games that train the network rest on these, so they must not change.
inline constexpr Parameters linear_parameters{
    .aspiration = 40,
    .futility_per_ply = 42,
    .razor_base = 190,
    .razor_per_ply = 140,
    .defence_cost = 6,
    .leaf_defence = 24,
    .rank_weight = 11,
    .rank_depth_weight = 21,
    .policy_gap_weight = 11,
    .pv_relief = 7,
    .prune_slack = 10,
    .no_tt_move_reduction = 11,
    .fours_per_leaf = 20,
    .history_weight = 16,
    .refutation_bonus = 8,
};

/// What `inarow-tune` finds goes here. The linear model's values suit the network as well as any that were tested.
inline constexpr Parameters network_parameters = linear_parameters;

}  // namespace inarow::search
