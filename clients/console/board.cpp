#include "clients/console/board.hpp"

#include <algorithm>
#include <string_view>

#include <fmt/format.h>

namespace inarow::console {
namespace {

std::string painted(std::string_view text, std::string_view style, bool colour) {
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

bool is_among(const std::vector<Cell>& cells, Cell cell) {
    return std::ranges::find(cells, cell) != cells.end();
}

/// Takes two columns.
std::string draw_empty(Cell cell, const Marks& marks, bool colour) {
    constexpr int largest_number = 99;
    const auto place = std::ranges::find(marks.variation, cell) - marks.variation.begin();
    if (place < std::ssize(marks.variation) && place < largest_number) {
        const bool is_x = (std::ssize(marks.moves) + place) % 2 == 0;
        return painted(fmt::format("{:>2}", place + 1), is_x ? "31" : "36", colour);
    }
    if (is_among(marks.forbidden, cell)) return " " + painted("#", "35", colour);
    if (is_among(marks.proposed, cell)) return " " + painted("?", "1;33", colour);
    return " " + (is_among(marks.allowed, cell) ? painted("+", "32", colour) : ".");
}

/// Takes two columns for the stone and what precedes it, and then `digits` for its number or else one for a bracket.
std::string draw_cell(char stone, Cell cell, const Marks& marks, bool colour, int digits) {
    if (stone != 'x' && stone != 'o') return draw_empty(cell, marks, colour) + std::string(std::max(digits, 1), ' ');
    const bool winning = is_among(marks.line, cell);
    const bool last = cell == marks.last;
    const auto style = fmt::format("{}{}", stone == 'x' ? "1;31" : "1;36", winning ? ";7" : "");
    const std::string letter(1, winning ? static_cast<char>(stone - 'a' + 'A') : stone);
    if (digits > 0) {
        const auto number = std::to_string(std::ranges::find(marks.moves, cell) - marks.moves.begin() + 1);
        const auto padding = std::max<std::ptrdiff_t>(digits - std::ssize(number), 0);
        return (last ? ">" : " ") + painted(letter + number, style, colour) + std::string(padding, ' ');
    }
    if (!winning && !last) return " " + painted(letter, style, colour) + " ";
    return painted(last ? "[" + letter + "]" : "(" + letter + ")", style, colour);
}

std::string without_trailing_space(std::string line) {
    line.erase(line.find_last_not_of(' ') + 1);
    return line;
}

}  // namespace

std::string Display::convert_text(std::string_view text, int rows) const {
    std::string converted;
    while (!text.empty()) {
        const auto word = text.substr(0, std::max<std::size_t>(text.find_first_of(" ,.:;()'"), 1));
        const auto cell = parse_cell(word);
        converted += cell ? name(*cell, rows) : std::string(word);
        text.remove_prefix(word.size());
    }
    return converted;
}

std::string draw_board(const message::Board& board, const Marks& marks, bool colour, const Display& display) {
    const int digits = !display.move_numbers ? 0 : marks.moves.size() < 100 ? 2 : 3;
    const int label_width = board.cols < max_board_side ? 4 : 2;
    const std::string gap(std::max(digits, 1), ' ');
    std::string numbers(label_width, ' ');
    std::string letters = numbers;
    for (int col = 0; col < board.cols; ++col) {
        numbers += fmt::format("{:>2}{}", col + 1, gap);
        letters += fmt::format(" {}{}", static_cast<char>('a' + col), gap);
    }
    auto picture = painted(without_trailing_space(numbers), "2", colour) + "\n" + without_trailing_space(letters);
    auto stone = board.cells.begin();
    for (int row = 0; row < board.rows(); ++row) {
        auto line = fmt::format("\n{:>{}}", display.convert({row, 0}, board.rows()).row + 1, label_width);
        for (int col = 0; col < board.cols; ++col) line += draw_cell(*stone++, {row, col}, marks, colour, digits);
        picture += without_trailing_space(line);
    }
    return picture;
}

std::string clock_face(Millis left) {
    const auto tenths = std::max<Millis::rep>(left.count(), 0) / 100;
    const auto seconds = tenths / 10;
    if (seconds < 10) return fmt::format("0:{:02}.{}", seconds, tenths % 10);
    if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace inarow::console
