#pragma once

#include "engine/search/board.hpp"

namespace inarow::search {

/// Scores are for the side to move. An estimate lies within this, and anything beyond is a forced result.
inline constexpr int largest_estimate = 6000;
inline constexpr int infinity = 30000;

/// `plies` counts both sides' moves from the root, the winning one included.
constexpr int win_in(int plies) {
    return infinity - 1 - plies;
}

constexpr bool is_win(int score) {
    return score > largest_estimate;
}

constexpr bool is_loss(int score) {
    return score < -largest_estimate;
}

/// The same forced result, seen from `plies` further down the game.
constexpr int seen_later(int score, int plies) {
    if (is_win(score)) return score + plies;
    return is_loss(score) ? score - plies : score;
}

}  // namespace inarow::search
