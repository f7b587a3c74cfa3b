#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "engine/analysis/threats.hpp"

/// The order in which the solver tries moves. It decides only how soon a proof is found, and it uses none of the
/// evaluation's weights, so that those can change freely.
namespace inarow::analysis {

inline int shape_value(search::Shape shape) {
    // The values are in the order of `Line`.
    constexpr std::array<int, 16> values{0, 0, 1, 1, 1, 2, 6, 7, 8, 8, 15, 18, 14, 90, 120, 0};
    return values[shape & 15] + values[shape >> 4 & 15] + values[shape >> 8 & 15] + values[shape >> 12];
}

/// An attack is promising if it builds several lines at once, and goes on from the last stone.
inline int attack_value(const Board& board, Square square) {
    const Side us = board.turn();
    const bool follows = search::shared_direction(board.our_move(), square, board.rules().k - 1) >= 0;
    return 4 * shape_value(board.shape(us, square)) + shape_value(board.shape(other(us), square)) + (follows ? 16 : 0);
}

/// A defence is promising if it takes the attacker's best square and builds lines of its own. A lone four seldom does
/// more than delay, so it comes late, when the proofs against other moves can guide it.
inline int defence_value(const Board& board, Square square) {
    const Side us = board.turn();
    const bool delays = board.threats(us, square) == search::threat::four;
    return 2 * shape_value(board.shape(other(us), square)) + shape_value(board.shape(us, square)) + (delays ? 0 : 30);
}

/// Hands out moves, the most valuable first. Few are usually needed, so it does not sort them.
class MoveQueue {
public:
    static constexpr int highest_value = 1 << 16;

    MoveQueue() {}  // NOLINT(modernize-use-equals-default): "= default" would let MoveQueue{} zero the array

    void add(Square square, int value) { moves_[size_++] = value * packing + square; }

    /// Returns `no_square` after the last move.
    Square next() {
        if (size_ == 0) return no_square;
        int* const best = std::max_element(moves_.data(), moves_.data() + size_);
        const Square square = *best % packing;
        *best = moves_[--size_];
        return square;
    }

private:
    static constexpr int packing = 1024;

    std::array<int, std::size_t{max_board_side} * max_board_side> moves_;
    std::size_t size_ = 0;
};

}  // namespace inarow::analysis
