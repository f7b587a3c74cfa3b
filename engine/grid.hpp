#pragma once

#include <array>

#include "engine/cell.hpp"
#include "engine/side.hpp"

namespace inarow {

inline constexpr char free_mark = '.';
inline constexpr char edge_mark = '#';

constexpr char mark_of(Side side) {
    return side == Side::X ? 'x' : 'o';
}

/// One step along a line, away from its top or left end.
struct Direction {
    int down = 0;
    int right = 0;
};

inline constexpr std::array<Direction, 4> directions{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

constexpr Cell step(Cell cell, Direction direction, int count) {
    return {cell.row + direction.down * count, cell.col + direction.right * count};
}

/// A non-owning view of a board of marks, whose rows start `stride` apart.
struct Grid {
    const char* marks = nullptr;
    int rows = 0;
    int cols = 0;
    int stride = 0;

    /// Returns `edge_mark` for any cell off the board.
    constexpr char operator[](Cell cell) const {
        if (cell.row < 0 || cell.row >= rows || cell.col < 0 || cell.col >= cols) return edge_mark;
        return marks[cell.row * stride + cell.col];
    }
};

}  // namespace inarow
