#include "clients/console/board.hpp"

#include <sstream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace inarow::console {
namespace {

TEST(Board, MarksTheLastMoveTheLineAndForbiddenCells) {
    const Marks marks{.last = Cell{0, 1}, .line = {{0, 0}, {0, 1}, {0, 2}}, .forbidden = {{2, 2}}};
    EXPECT_EQ(draw_board({3, "xxxoo...."}, marks, false),
              "     1  2  3\n"
              "     a  b  c\n"
              "   1(X)[X](X)\n"
              "   2 o  o  .\n"
              "   3 .  .  #");
}

TEST(Board, NumbersAVariationOnEmptyCellsAndKeepsTheColumns) {
    Marks marks{.proposed = {{3, 3}}, .moves = {{0, 0}}};
    for (int index = 1; index <= 11; ++index) marks.variation.push_back({index / 4, index % 4});
    EXPECT_EQ(draw_board({4, "x..............."}, marks, false),
              "     1  2  3  4\n"
              "     a  b  c  d\n"
              "   1 x  1  2  3\n"
              "   2 4  5  6  7\n"
              "   3 8  9 10 11\n"
              "   4 .  .  .  ?");
}

TEST(Board, EveryStoneStandsUnderItsLabelsAtEverySize) {
    for (int side = 3; side <= max_board_side; ++side) {
        for (int col = 0; col < side; ++col) {
            const int row = side - 1 - col;
            std::string cells(static_cast<std::size_t>(side) * side, '.');
            cells[row * side + col] = 'o';
            std::istringstream picture(draw_board({side, cells}, {.last = Cell{row, col}}, false));
            std::vector<std::string> lines;
            for (std::string line; std::getline(picture, line);) lines.push_back(line);

            ASSERT_EQ(std::ssize(lines), side + 2);
            const auto at = lines[row + 2].find("[o]") + 1;
            EXPECT_EQ(std::stoi(lines[row + 2]), row + 1);
            EXPECT_EQ(std::stoi(lines[0].substr(at - 1, 2)), col + 1);
            EXPECT_EQ(lines[1].at(at), 'a' + col);
            EXPECT_LE(lines[row + 2].size(), 80U);
        }
    }
}

TEST(Board, ColourAddsNothingButEscapes) {
    const message::Board board{3, "xxxoo...."};
    const Marks marks{.last = Cell{0, 1}, .line = {{0, 0}, {0, 1}, {0, 2}}};
    auto coloured = draw_board(board, marks, true);
    ASSERT_NE(coloured.find('\x1b'), std::string::npos);
    for (auto start = coloured.find('\x1b'); start != std::string::npos; start = coloured.find('\x1b')) {
        coloured.erase(start, coloured.find('m', start) + 1 - start);
    }
    EXPECT_EQ(coloured, draw_board(board, marks, false));
}

TEST(Board, RowsMayCountFromTheBottomAndStonesShowTheirNumbers) {
    const Marks marks{.last = Cell{1, 1}, .allowed = {{2, 0}}, .proposed = {{2, 2}}, .moves = {{0, 1}, {0, 0}, {1, 1}}};
    EXPECT_EQ(draw_board({3, "ox..x...."}, marks, false, {.rows_from_bottom = true, .move_numbers = true}),
              "     1   2   3\n"
              "     a   b   c\n"
              "   3 o2  x1  .\n"
              "   2 .  >x3  .\n"
              "   1 +   .   ?");
}

TEST(Board, NumbersOfThreeDigitsStayInLineAndWithin80ColumnsOn15x15) {
    Marks marks;
    for (int index = 0; index < 225; ++index) marks.moves.push_back({index / 15, index % 15});
    std::istringstream picture(draw_board({15, std::string(225, 'x')}, marks, false, {.move_numbers = true}));
    std::vector<std::string> lines;
    for (std::string line; std::getline(picture, line);) lines.push_back(line);
    EXPECT_EQ(lines.at(2).find("x15"), lines.at(1).find('o'));
    EXPECT_EQ(lines.back().find("x225"), lines.at(1).find('o'));
    EXPECT_LE(lines.back().size(), 80U);
}

TEST(Display, ConvertsTheCellsOfASentenceAndNothingElse) {
    const std::string sentence = "In the 9x9, a1 and o15 (not x) mirror h8.";
    EXPECT_EQ(Display{.rows_from_bottom = true}.convert_text(sentence, 15),
              "In the 9x9, a15 and o1 (not x) mirror h8.");
    EXPECT_EQ(Display{}.convert_text(sentence, 15), sentence);
}

TEST(ClockFace, NeverShowsMoreThanIsLeft) {
    EXPECT_EQ(clock_face(Millis(300'000)), "5:00");
    EXPECT_EQ(clock_face(Millis(59'999)), "0:59");
    EXPECT_EQ(clock_face(Millis(9'990)), "0:09.9");
    EXPECT_EQ(clock_face(Millis(-400)), "0:00.0");
    EXPECT_EQ(clock_face(Millis(5'400'000)), "1:30:00");
}

}  // namespace
}  // namespace inarow::console
