#include "records/read.hpp"

#include <string>

#include <gtest/gtest.h>

#include "tests/records/reading.hpp"

namespace inarow {
namespace {

std::string as_utf16(std::string_view ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char c : ascii) bytes += {c, '\0'};
    return bytes;
}

TEST(ReadRecord, EveryWayOfSavingGivesTheSameMoves) {
    for (const std::string& text : {
             std::string("h8 i9 j8"),
             std::string("\xEF\xBB\xBFH8, I9,\r\n\r\n# so far\r\nJ8 // good\r\n"),
             std::string("; a game\rh8;i9\r\"j8\"\r"),
             std::string("1. h8 i9 2.j8"),
             std::string("h8i9j8"),
             std::string("ｈ８，ｉ９　ｊ８"),
             as_utf16("h8\r\ni9\r\nj8\r\n"),
             psq_header + "8,8,0\n9,9,12\n10,8,7\n",
             std::string("# mine\r\nPISKVORKY 15X15, 0:0, 0\r\n\r\n 8, 8\r\n9,9,0 # hm\r\n10,8,0\r\n-1\r\n"),
             std::string("(;GM[4]SZ[15];B[hh];W[ii];B[jh])"),
             std::string("Round 2\n(\n;gm[1]XY[a][b]C[a \\] (;B[aa\\])];b[HH]\n;W [ii];B[jh];W[])\nthe end :)"),
             std::string("(;SZ[15];B[hh](;W[ii](;B[jh])(;B[aa]))(;W[bb]))(;B[cc])"),
             std::string("(;SZ[15]AB[hh][jh][aa]AddWhite[ii]AE[aa])"),
             std::string("(;SZ[15]AB[hh];W[ii];B[jh];W[tt])"),
             std::string("(;CA[gb2312]C[\x81\x5D\x81\x5C];B[hh];W[ii];B[jh])"),
         }) {
        const Record record = read_record(text);
        EXPECT_EQ(cells_of(record), "h8 i9 j8") << text;
        EXPECT_EQ(record.rules, default_rules(Variant::Freestyle)) << text;
        EXPECT_EQ(verdict(record), "Unfinished") << text;
    }
}

TEST(ReadRecord, RefusalsGiveLineAndCause) {
    EXPECT_EQ(refusal("h8\r\n\r\ni9 h8"), "line 3: h8 is already occupied");
    EXPECT_EQ(refusal("h8\np16"), "line 2: p16 is off the board, which is 15x15");
    EXPECT_EQ(refusal("h8\noops\x1B"), "line 2: \"oops\uFFFD\" is not a cell such as h8");
    EXPECT_EQ(refusal("a1 b1 a2 b2 a3\nb3"), "line 2: b3 comes after the game is over under tictactoe rules");
    EXPECT_EQ(refusal("# nothing\n"), "it holds no moves");
    EXPECT_EQ(refusal(psq_header + "8,8,0\n0,3,0\n"), "line 3: column 0, row 3 is off the board, which is 15x15");
    EXPECT_EQ(refusal(psq_header + "8,8,0\noops\n9,9,0\n"), "line 3: \"oops\" is not a move such as 8,8,0");
    EXPECT_EQ(refusal(psq_header + "8,8,0\n1,x,0\n"), "line 3: \"1,x,0\" is not a move such as 8,8,0");
    EXPECT_EQ(refusal(psq_header + "8,8,0\n9,"), "line 3: \"9,\" is not a move such as 8,8,0");
    EXPECT_EQ(refusal("(;B[hh]\n;B[ii])"), "line 2: black plays i9 out of turn");
    EXPECT_EQ(refusal("(;B[hh]\n;W[i])"), "line 2: \"i\" in W[] is not a point such as hh");
    EXPECT_EQ(refusal("(;B[hh]\n;W[ii\n\n"), "line 2: a \"[\" is never closed");
    EXPECT_EQ(refusal("(;B[hh]\n;W[ii]\n"),
              "line 2: the file ends before the \")\" that closes the game begun on line 1");
    EXPECT_EQ(refusal("(;\nSZ[big])"), "line 2: \"big\" in SZ[] is not a board size");
    EXPECT_TRUE(refusal("(;\nSZ[99])").starts_with("line 2: freestyle cannot be played on a board of size 99x99"));
    EXPECT_TRUE(refusal("(;AB[aa:cc])").starts_with("line 1: too many black setup stones"));
    EXPECT_TRUE(refusal("Piskvorky\n8,8,0").starts_with("line 1: the header should give the board's size"));
}

TEST(ReadRecord, IsBoundedInSizeAndDepth) {
    EXPECT_EQ(refusal(std::string(max_record_bytes + 1, ' ')), "it is larger than 8 MiB");
    EXPECT_THROW(load_record_file("/dev/zero"), RecordError);
    EXPECT_EQ(refusal("(;AB[aa:zz][aa:zz])"), "line 1: more moves than any board has cells");
    std::string deep = "(;B[hh]";
    for (int i = 0; i < 100'000; ++i) deep += "(;";
    EXPECT_EQ(cells_of(read_record(deep + std::string(100'001, ')'))), "h8");
}

TEST(ReadRecord, TheBoardOutranksTheStatedResult) {
    const std::string five = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])";
    EXPECT_EQ(verdict(read_record("(;RE[W+R]" + five)), "x wins");
    EXPECT_EQ(read_record("(;RE[W+Time];B[hh])").ending, (Conclusion{Side::O, Reason::Timeout}));
    EXPECT_EQ(verdict(read_record("(;RE[Draw];B[hh])")), "Draw");
    EXPECT_EQ(verdict(read_record("(;RE[?];B[hh])")), "Unfinished");
    EXPECT_EQ(verdict(read_record("(;B[hh];W[resign])")), "x wins");
    EXPECT_EQ(verdict(read_record("h8 i9 0-1")), "o wins");
}

TEST(ReadRecord, AGomocupForfeitIsLostByTheSideToMove) {
    const auto ended = [](const std::string& moves, const std::string& digit) {
        return verdict(read_record(psq_header + moves + "A.zip\nB.zip\n-1\n" + digit + ",Freestyle15\n"));
    };
    EXPECT_EQ(ended("8,8,0\n", "2"), "x wins");
    EXPECT_EQ(ended("8,8,0\n9,9,5\n", "1"), "o wins");
    EXPECT_EQ(ended("8,8,0\n9,9,0\n", "2"), "o wins");
    EXPECT_EQ(ended("8,8,0\n9,9,0\n9,9,3\n", "2"), "o wins");
    EXPECT_EQ(ended("8,8,0\n", "0"), "Draw");
}

TEST(ReadRecord, TheHintFillsOnlyWhatTheFileLeavesOut) {
    const std::string six = ";B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[ea];W[ee];B[fa];W[ff];B[da])";
    EXPECT_EQ(verdict(read_record("(" + six)), "x wins");
    EXPECT_EQ(verdict(read_record("(" + six, {.variant = Variant::Standard})), "Unfinished");
    EXPECT_EQ(verdict(read_record("(;RU[0]" + six, {.variant = Variant::Standard})), "x wins");
    EXPECT_EQ(read_record("(;SZ[20:9])", {.variant = Variant::Caro}).rules, (Rules{Variant::Caro, 9, 20, 5}));
    EXPECT_EQ(read_record(psq_header + "renju.zip\ncaro.zip\n-1\n").rules.variant, Variant::Freestyle);
    EXPECT_EQ(read_record("(;RU[Gomoku];B[oo])").rules, default_rules(Variant::Freestyle));
    EXPECT_EQ(read_record("b2").rules, default_rules(Variant::TicTacToe));
    EXPECT_EQ(read_record("b2", {.variant = Variant::Gomoku}).rules, default_rules(Variant::Gomoku));
}

TEST(ReadRecord, AForbiddenLastMoveLoses) {
    const std::string double_three = "g8 a1 i8 a3 h7 a5 h9 a7 h8";
    const Record record = read_record(double_three, {.variant = Variant::Renju});
    EXPECT_EQ(verdict(record), "o wins");
    EXPECT_EQ(record.foul, parse_cell("h8"));
    EXPECT_EQ(read_record(to_sgf(record)), record);
    EXPECT_EQ(refusal(double_three + " o1", {.variant = Variant::Renju}),
              "line 1: h8 is forbidden in renju (double_three)");
}

TEST(ReadRecord, SetupStonesMayHoldTheWinningLine) {
    EXPECT_EQ(verdict(read_record("(;AB[aa:ea][hh]AW[ac:dc][jj])")), "x wins");
}

}  // namespace
}  // namespace inarow
