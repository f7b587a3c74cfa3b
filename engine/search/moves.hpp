#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "engine/search/board.hpp"

namespace inarow::search {

/// One bit for each square.
class SquareSet {
public:
    void add(Square square) { rows_[square / stride] |= 1U << square % stride; }
    void add_row(int row, std::uint32_t cols) { rows_[row] |= cols; }

    void keep_only(const SquareSet& others) {
        for (std::size_t row = 0; row < rows_.size(); ++row) rows_[row] &= others.rows_[row];
    }

    [[nodiscard]] Squares list(int row_count) const {
        Squares squares;
        for (int row = 0; row < row_count; ++row) {
            for (std::uint32_t cols = rows_[row]; cols != 0; cols &= cols - 1) {
                squares.push_back(row * stride + std::countr_zero(cols));
            }
        }
        return squares;
    }

private:
    std::array<std::uint32_t, max_board_side> rows_{};
};

/// What the opponent would do if the side to move passed.
enum class Danger : std::uint8_t { None, FourThree, DoubleFour, Five };

/// Whether the side could legally make one of `wanted`.
bool can_make(const Board& board, Side side, Threats wanted);

/// Whether the side's open threes are sure to become double fours, and its fours have only one answer.
bool threats_are_forcing(const Rules& rules, Side side);

Danger danger_of(const Board& board);

/// Generates the moves to search: in danger, all that might avert it, and otherwise those near the stones.
/// The list may hold renju fouls.
Squares candidates(const Board& board, Danger danger);

/// The direction of the line through both squares, if they are within `reach` on one; otherwise -1.
constexpr int shared_direction(Square a, Square b, int reach) {
    const int down = cell_of(b).row - cell_of(a).row;
    const int right = cell_of(b).col - cell_of(a).col;
    if (std::max({down, -down, right, -right}) > reach) return -1;
    if (down == 0) return 0;
    if (right == 0) return 1;
    if (down == right) return 2;
    return down == -right ? 3 : -1;
}

}  // namespace inarow::search
