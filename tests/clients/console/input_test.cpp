#include "clients/console/input.hpp"

#include <string>

#include <gtest/gtest.h>

namespace inarow::console {
namespace {

TEST(Input, EveryWayOfTypingAMoveIsTheSame) {
    for (const auto* line : {"2 3", "2,3", "2, 3", " 2 \t, 3\r", "c2", "C2", "c 2", "２，３", "２\u3000３", "Ｃ２",
                             "2、3", "02 03", "\ufeff2 3", "2\u00a03"}) {
        EXPECT_EQ(parse_input(line), Input(Cell{.row = 1, .col = 2})) << line;
    }
    EXPECT_EQ(parse_input("z26"), Input(Cell{.row = 25, .col = 25}));
}

TEST(Input, NumbersOffTheBoardDoNotWrapRoundOntoIt) {
    EXPECT_EQ(parse_input("0 0"), Input(Cell{-1, -1}));
    EXPECT_EQ(parse_input("-1 2"), Input(Cell{-2, 1}));
    EXPECT_EQ(parse_input("4294967297 1"), Input(Cell{999'999, 0}));
    EXPECT_EQ(parse_input("a18446744073709551617"), Input(Cell{999'999, 0}));
}

TEST(Input, CommandsIgnoreCaseAndSpaces) {
    EXPECT_EQ(parse_input(" QUIT\r"), Input(Command::Quit));
    EXPECT_EQ(parse_input("Ｒｅｓｉｇｎ"), Input(Command::Resign));
    EXPECT_EQ(parse_input("悔棋"), Input(Command::Undo));
    EXPECT_EQ(parse_input("？"), Input(Command::Help));
    EXPECT_EQ(parse_input(" \t"), Input(Blank{}));
    EXPECT_EQ(parse_input("２"), Input(Number{2}));
}

TEST(Input, ChatKeepsItsCaseAndScriptButNoControls) {
    EXPECT_EQ(parse_input("SAY  Good\tgame，朋友"), Input(Chat{"Good game，朋友"}));
    EXPECT_EQ(parse_input("说\u3000你好"), Input(Chat{"你好"}));
    EXPECT_EQ(parse_input("say \x1b[2J\xff"), Input(Chat{"\ufffd[2J\ufffd"}));
    EXPECT_EQ(parse_input("say"), Input(Chat{}));
}

TEST(Input, AnOpeningsChoicesAreWords) {
    for (const auto* line : {"x", " Take  X", "BLACK", "执黑"}) EXPECT_EQ(parse_input(line), Input(Choice::X)) << line;
    EXPECT_EQ(parse_input("place  two"), Input(Choice::PlaceTwo));
    EXPECT_EQ(parse_input("o1"), Input(Cell{0, 14}));
    for (const auto* line : {"propose a1 j10", "Propose A1, J10,", "propose a1j10", "打点\u3000ａ１、ｊ１０"}) {
        EXPECT_EQ(parse_input(line), Input(Proposal{{{0, 0}, {9, 9}}})) << line;
    }
    for (const auto* line : {"propose", "propose a1 2 3", "propose a1 b"})
        EXPECT_EQ(parse_input(line), Input(Proposal{})) << line;
}

TEST(Input, AnythingElseIsNotUnderstood) {
    for (const auto* line :
         {"q", "abc", "a b", "2 3 4", "2,,3", "2,", ",", "2.5 1", "aa1", "saying", "quit now", "-", "\xff"}) {
        EXPECT_EQ(parse_input(line), Input(NotUnderstood{})) << line;
    }
    EXPECT_EQ(parse_input(std::string("2\0 3", 4)), Input(NotUnderstood{}));
    EXPECT_EQ(parse_input("2 3" + std::string(max_line_bytes, ' ')), Input(NotUnderstood{}));
}

}  // namespace
}  // namespace inarow::console
