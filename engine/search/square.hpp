#pragma once

#include <array>

#include "engine/cell.hpp"
#include "engine/rules.hpp"

namespace inarow::search {

/// A cell as one number, which indexes the search's arrays.
using Square = int;

inline constexpr int stride = 32;
inline constexpr int square_count = max_board_side * stride;
/// This is a valid index into the arrays, but it lies on no board.
inline constexpr Square no_square = square_count - 1;

/// The steps are in the order of `directions`.
inline constexpr std::array<int, 4> square_steps{1, stride, stride + 1, stride - 1};

constexpr Square square_of(Cell cell) {
    return cell.row * stride + cell.col;
}

constexpr Cell cell_of(Square square) {
    return {square / stride, square % stride};
}

}  // namespace inarow::search
