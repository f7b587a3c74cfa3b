#include "engine/cell.hpp"

#include <algorithm>
#include <cstdint>

#include "engine/rules.hpp"

namespace inarow {

std::string to_string(Cell cell) {
    const char letter = cell.col >= 0 && cell.col < max_board_side ? static_cast<char>('a' + cell.col) : '?';
    return letter + std::to_string(std::int64_t{cell.row} + 1);
}

std::optional<Cell> parse_cell(std::string_view text) {
    if (text.size() < 2) return std::nullopt;
    const char letter = text.front();
    const bool upper = letter >= 'A' && letter <= 'Z';
    if (!upper && (letter < 'a' || letter > 'z')) return std::nullopt;

    // A huge number must stay off the board rather than wrap around onto it.
    constexpr int largest = 1'000'000;
    int number = 0;
    for (const char digit : text.substr(1)) {
        if (digit < '0' || digit > '9') return std::nullopt;
        number = std::min(largest, number * 10 + (digit - '0'));
    }
    return Cell{number - 1, letter - (upper ? 'A' : 'a')};
}

}  // namespace inarow
