#include <gtest/gtest.h>

#include "records/read.hpp"

namespace inarow {
namespace {

std::string openings_in(std::string_view bytes, Variant variant = Variant::Freestyle) {
    std::string text;
    try {
        for (const Opening& opening : read_openings(bytes, default_rules(variant))) {
            for (const Cell cell : opening) text += to_string(cell);
            text += '/';
        }
    } catch (const RecordError& error) {
        return error.what();
    }
    return text;
}

TEST(ReadOpenings, ReadsEachForm) {
    EXPECT_EQ(openings_in("h8 i9\ng7\n"), "h8i9/g7/");
    EXPECT_EQ(openings_in("\xEF\xBB\xBF# two\r\nH8,I9,\r\n,,\r\n\r\nG7 # short\r\n"), "h8i9/g7/");
    EXPECT_EQ(openings_in("h8i9\ng7"), "h8i9/g7/");
    EXPECT_EQ(openings_in("0,0, 1,1\n-1,-1\n"), "h8i9/g7/");
    EXPECT_EQ(openings_in("(;B[hh];W[ii]RE[B+])\n(;B[gg])"), "h8i9/g7/");
    EXPECT_EQ(openings_in("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,9,0\n"), "h8i9/");
    EXPECT_EQ(openings_in("Piskvorky 15x15, 0:0, 0\n8,8,0\n15\nPiskvorky 15x15, 0:0, 0\n7,7,0\n"), "h8/g7/");
    EXPECT_EQ(openings_in("[GameType \"61,15\"]\n1. h8 i7\n[GameType \"61,15\"]\n1. g9"), "h8i9/g7/");
}

TEST(ReadOpenings, NumbersAreOffsetsOnlyIfTheyCannotBeCoordinates) {
    EXPECT_EQ(openings_in("1,1\n0,0, 2,1\n"), "i9/h8j9/");
    EXPECT_TRUE(openings_in("7,7 6,6").starts_with("line 1: these numbers look like offsets"));
    EXPECT_TRUE(openings_in("0,0", Variant::TicTacToe).starts_with("line 1: these numbers look like offsets"));
}

TEST(ReadOpenings, AnotherBoardsAreRefused) {
    EXPECT_EQ(openings_in("(;SZ[15];B[hh])\n(;SZ[20];B[kk])"),
              "line 2: this opening is for a board of 20x20, but the games are on 15x15");
    EXPECT_EQ(openings_in("Piskvorky 15x9, 0:0, 0\n5,5,0\n"),
              "line 1: this opening is for a board of 15x9, but the games are on 15x15");
}

TEST(ReadOpenings, RefusalsGiveLineAndCause) {
    EXPECT_EQ(openings_in("h8\n\nh8 h8"), "line 3: h8 is already occupied");
    EXPECT_EQ(openings_in("b2\nh8", Variant::TicTacToe), "line 2: h8 is off the board, which is 3x3");
    EXPECT_EQ(openings_in("a1 b1 a2 b2 a3", Variant::TicTacToe), "line 1: this opening is a finished game");
    EXPECT_EQ(openings_in("g8 a1 i8 a3 h7 a5 h9 a7 h8", Variant::Renju),
              "line 1: h8 is forbidden in renju (double_three)");
    EXPECT_EQ(openings_in("-1,0\n1,2,3"), "line 2: expected pairs of offsets from the centre, such as -1,2");
    EXPECT_EQ(openings_in("h8\n7,7"), "line 2: \"7\" is not a cell such as h8");
    EXPECT_EQ(openings_in("0,0 8,1"), "line 1: the offset 8,1 from the centre is off the board, which is 15x15");
    EXPECT_TRUE(openings_in("15\n15\n7 7").starts_with("it is in none of the formats"));
    EXPECT_EQ(openings_in("# none\n"), "it holds no openings");
}

}  // namespace
}  // namespace inarow
