#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/messages.hpp"

namespace inarow::console {

struct Marks {
    std::optional<Cell> last;     ///< [x]
    std::vector<Cell> line;       ///< (X), or [X] if it is the last move too
    std::vector<Cell> forbidden;  ///< #
};

/// Returns lines of ASCII, at most 80 wide: the columns' numbers, their letters, and the rows. Colour adds to the
/// marks, and says nothing that they do not.
std::string draw_board(const message::Board& board, const Marks& marks, bool colour);

/// Writes "4:58", "1:30:00", and with tenths in the last ten seconds.
std::string clock_face(Millis left);

}  // namespace inarow::console
