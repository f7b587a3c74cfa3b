#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace inarow {

/// Rows and columns count from 0 at the top left. A cell may lie off any given board.
struct Cell {
    int row = 0;
    int col = 0;

    auto operator<=>(const Cell&) const = default;
};

/// The name of a cell on a board: "a1" is the top left.
std::string to_string(Cell cell);

/// Reads one letter, in either case, and a row number. "a0" and "z99" are cells, though off the board.
std::optional<Cell> parse_cell(std::string_view text);

/// A count of moves, and so the number of a move: the first is 1.
struct Ply {
    int count = 0;

    [[nodiscard]] constexpr Ply next() const { return {count + 1}; }
    auto operator<=>(const Ply&) const = default;
};

}  // namespace inarow
