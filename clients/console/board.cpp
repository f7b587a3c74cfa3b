#include "clients/console/board.hpp"

#include <algorithm>
#include <string_view>

#include <fmt/format.h>

namespace inarow::console {
namespace {

std::string painted(std::string_view text, std::string_view style, bool colour) {
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

std::string draw_cell(char stone, Cell cell, const Marks& marks, bool colour) {
    const auto among = [&](const std::vector<Cell>& cells) { return std::ranges::find(cells, cell) != cells.end(); };
    if (stone != 'x' && stone != 'o') return among(marks.forbidden) ? " " + painted("#", "35", colour) + " " : " . ";
    const bool winning = among(marks.line);
    const std::string style = stone == 'x' ? "1;31" : "1;36";
    const std::string letter(1, winning ? static_cast<char>(stone - 'a' + 'A') : stone);
    if (!winning && cell != marks.last) return " " + painted(letter, style, colour) + " ";
    return painted(cell == marks.last ? "[" + letter + "]" : "(" + letter + ")", winning ? style + ";7" : style,
                   colour);
}

std::string without_trailing_space(std::string line) {
    line.erase(line.find_last_not_of(' ') + 1);
    return line;
}

}  // namespace

std::string draw_board(const message::Board& board, const Marks& marks, bool colour) {
    const int label_width = board.cols < max_board_side ? 4 : 2;
    std::string numbers(label_width, ' ');
    std::string letters = numbers;
    for (int col = 0; col < board.cols; ++col) {
        numbers += fmt::format("{:>2} ", col + 1);
        letters += fmt::format(" {} ", static_cast<char>('a' + col));
    }
    auto picture = painted(without_trailing_space(numbers), "2", colour) + "\n" + without_trailing_space(letters);
    const int rows = board.cols > 0 ? static_cast<int>(board.cells.size()) / board.cols : 0;
    auto stone = board.cells.begin();
    for (int row = 0; row < rows; ++row) {
        auto line = fmt::format("\n{:>{}}", row + 1, label_width);
        for (int col = 0; col < board.cols; ++col) line += draw_cell(*stone++, {row, col}, marks, colour);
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
