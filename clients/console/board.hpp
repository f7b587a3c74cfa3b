#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/messages.hpp"

namespace inarow::console {

struct Marks {
    std::optional<Cell> last;     ///< [x]
    std::vector<Cell> line;       ///< (X), or [X] if it is the last move too
    std::vector<Cell> forbidden;  ///< #
    std::vector<Cell> allowed;    ///< +
    std::vector<Cell> proposed;   ///< ?
    std::vector<Cell> variation;  ///< 1, 2, 3 and so on, on empty cells
    std::vector<Cell> moves;      ///< These give the stones their numbers.
};

/// How the player likes to see a board. The protocol and the records always count rows from the top.
struct Display {
    bool rows_from_bottom = false;
    bool move_numbers = false;

    /// Converts a cell from the protocol's numbering to the player's, or back.
    [[nodiscard]] Cell convert(Cell cell, int rows) const {
        return {.row = rows_from_bottom ? rows - 1 - cell.row : cell.row, .col = cell.col};
    }
    [[nodiscard]] std::string name(Cell cell, int rows) const { return to_string(convert(cell, rows)); }
    /// Converts every cell that a sentence from the server names.
    [[nodiscard]] std::string convert_text(std::string_view text, int rows) const;
};

/// Returns lines of ASCII: the columns' numbers, their letters, and the rows. Without move numbers they are at most 80
/// wide. Colour adds to the marks, and says nothing that they do not.
std::string draw_board(const message::Board& board, const Marks& marks, bool colour, const Display& display = {});

/// Writes "4:58", "1:30:00", and with tenths in the last ten seconds.
std::string clock_face(Millis left);

}  // namespace inarow::console
