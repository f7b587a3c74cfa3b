#pragma once

#include <array>
#include <cstddef>

#include "engine/cell.hpp"
#include "engine/rules.hpp"

namespace inarow::search {

/// A cell as one number, which indexes the search's arrays.
using Square = int;

inline constexpr int stride = 32;
inline constexpr int square_count = max_board_side * stride;
/// This is a valid index into the arrays, but it lies on no board.
inline constexpr Square no_square = square_count - 1;
inline constexpr std::size_t max_cells = std::size_t{max_board_side} * max_board_side;

/// The steps are in the order of `directions`.
inline constexpr std::array<int, 4> square_steps{1, stride, stride + 1, stride - 1};

constexpr Square square_of(Cell cell) {
    return cell.row * stride + cell.col;
}

constexpr Cell cell_of(Square square) {
    return {static_cast<int>(static_cast<unsigned>(square) / stride),
            static_cast<int>(static_cast<unsigned>(square) % stride)};
}

/// A list that never allocates, and costs nothing to make.
class Squares {
public:
    Squares() {}  // NOLINT(modernize-use-equals-default): "= default" would let Squares{} zero the array

    void push_back(Square square) { squares_[size_++] = square; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Square operator[](std::size_t index) const { return squares_[index]; }
    [[nodiscard]] const Square* begin() const { return squares_.data(); }
    [[nodiscard]] const Square* end() const { return squares_.data() + size_; }

private:
    std::array<Square, max_cells> squares_;
    std::size_t size_ = 0;
};

}  // namespace inarow::search
