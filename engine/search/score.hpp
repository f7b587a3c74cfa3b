#pragma once

#include "engine/search/board.hpp"

namespace inarow::search {

/// Scores are for the side to move. An evaluation lies within this bound, and anything beyond it is a forced result.
inline constexpr int max_eval = 6000;
inline constexpr int infinity = 30000;

/// `plies` counts both sides' moves from the root, the winning one included.
constexpr int win_in(int plies) {
    return infinity - 1 - plies;
}

constexpr bool is_win(int score) {
    return score > max_eval;
}

constexpr bool is_loss(int score) {
    return score < -max_eval;
}

constexpr bool is_decided(int score) {
    return is_win(score) || is_loss(score);
}

/// Restates a forced result as seen from `plies` further down the game.
constexpr int shift_mate_score(int score, int plies) {
    if (is_win(score)) return score + plies;
    return is_loss(score) ? score - plies : score;
}

}  // namespace inarow::search
