// Records as other programs and people write them.
#include <string>

#include <gtest/gtest.h>

#include "tests/records/reading.hpp"

namespace inarow {
namespace {

const std::string more_games = "The file holds more games: only the first is read.";

std::string warnings_of(std::string_view bytes, const RulesHint& hint = {}) {
    std::string text;
    for (const std::string& warning : read_record(bytes, hint).warnings) text += (text.empty() ? "" : " ") + warning;
    return text;
}

std::string playok(const std::string& moves, const std::string& type = "61,15") {
    return "[Event \"?\"]\n[Site \"https://example.org/#a\"]\n[Date \"2025.03.09\"]\n[Black \"ann\"] [White \"bo\"]\n"
           "[GameType \"" +
           type + "\"]\n\n" + moves + "\n";
}

TEST(AwkwardRecord, SgfInItsDialects) {
    for (const std::string text : {
             "(;SZ[15];QPR[hh,ii,jh];QSLW[gg];B[aa])",
             "(;SZ[15]QPR[hh][ii][JH]QSLW[gg];B[aa])",
             "(;QPR[hh, ii, jh];W[gg];B[aa])",
             "(GM[4]SZ[15];B[hh];W[ii];B[jh];W[gg];B[aa])",
             "A title\n(\n  ff[4];B[hh];W[ii];B[jh];W[gg];B[aa])",
             "(B[hh];W[ii];B[jh];W[gg];B[aa])",
         }) {
        EXPECT_EQ(cells_of(read_record(text)), "h8 i9 j8 g7 a1") << text;
        EXPECT_EQ(warnings_of(text), "") << text;
    }
    EXPECT_EQ(refusal("(;QPR[hh,i,jh])"), "line 1: \"hh,i,jh\" in QPR[] is not a point such as hh");
}

TEST(AwkwardRecord, OnlyTheFirstGameIsReadAndTheOthersAreMentioned) {
    const std::string psq = psq_header + "8,8,0\n9,9,0\n";
    for (const std::string& text : {
             std::string("h8 i9 0-1\nd4 e5 1-0\n"),
             std::string("h8 i9 0:1 h8 h8"),
             std::string("h8\ni9\n0-1\n\nGame 2\n1. d4"),
             std::string("0-1\nh8 i9\n1-0\nd4 e5"),
             std::string("(;RE[W+];B[hh];W[ii]) and (;B[aa];W[a"),
             std::string("(RE[W+];B[hh];W[ii])(GM[4];B[aa])"),
             psq + "a\nb\n15\nPiskvorky 15x15, 11:11, 0\n1,1,0\nc\nd\n-1\n1,Renju\n",
             psq + "15\n\xEF\xBB\xBFPiskvorky 20x20\n1,1,0\n",
             psq + "a\nb\n15Piskvorky 15x15, 11:11, 0\n1,1,0\n",
             playok("1. h8 i7 0-1") + playok("1. a1 1-0", "61,19"),
         }) {
        const Record record = read_record(text);
        EXPECT_EQ(cells_of(record), "h8 i9") << text;
        EXPECT_EQ(verdict(record), "o wins") << text;
        EXPECT_EQ(record.rules.rows, 15) << text;
        EXPECT_EQ(record.warnings, std::vector{more_games}) << text;
    }
    for (const std::string& text : {std::string("1. h8 i9\n1. d4 e5"), std::string("h8 i9 * d4"), psq + psq,
                                    playok("1. h8 i7") + playok("1. a1")}) {
        EXPECT_EQ(cells_of(read_record(text)), "h8 i9") << text;
        EXPECT_EQ(warnings_of(text), more_games) << text;
    }
    EXPECT_EQ(warnings_of("1. h8 1. i9 2. j8 1-0\n# the end\n"), "");
}

TEST(AwkwardRecord, WhateverElseIsLeftOutIsMentioned) {
    EXPECT_EQ(warnings_of("(;B[hh](;W[ii])(;W[aa])(;W[bb]))"), "Variations are left out: only the main line is read.");
    EXPECT_EQ(warnings_of("(;B[hh]);W[ii])"), "Moves after the \")\" that closes the game are left out.");
    EXPECT_EQ(warnings_of("h8 1-0 on time"), "The text after the score is left out.");
    EXPECT_EQ(warnings_of("a1 b1 a2 b2 a3 0-1"), "The stated result is left out, since the board shows another.");
    EXPECT_EQ(warnings_of(psq_header + "8,8,0\n8,8,0\n-2\n"),
              "The last move is left out, since h8 is already occupied.");
    EXPECT_EQ(warnings_of(psq_header + "8,8,0\n7\n"), "The status 7 is not understood, and is left out.");
    EXPECT_TRUE(warnings_of("(;AB[aa][bb]AW[cc])").starts_with("The file does not say in which order"));
}

TEST(AwkwardRecord, APassIsLeftOutOrElseNamedAsTheCause) {
    for (const std::string text :
         {"(;B[hh];W[ii];B[];W[])", "(;B[hh];W[tt];B[pass];W[ii])", "h8 i9 PASS", "1. h8 pass 2.pass i9"}) {
        EXPECT_EQ(cells_of(read_record(text)), "h8 i9") << text;
        EXPECT_EQ(warnings_of(text), "A pass is left out.") << text;
    }
    for (const std::string text : {"(;B[hh];W[];B[ii])", "(;SZ[15];B[hh];W[tt];B[ii])", "h8 pass i9"}) {
        EXPECT_EQ(refusal(text),
                  "line 1: white passes before i9, and a game that goes on after a pass cannot be shown");
    }
    EXPECT_EQ(cells_of(read_record("(;SZ[20];B[hh];W[tt])")), "h8 t20");
}

TEST(AwkwardRecord, PiskvorksStatusSaysHowTheSideToMoveLost) {
    EXPECT_EQ(read_record(psq_header + "8,8,0\na\nb\n15\n").ending, (Conclusion{Side::X, Reason::Timeout}));
    EXPECT_EQ(read_record(psq_header + "8,8,0\n9,9,0\n15\n").ending, (Conclusion{Side::O, Reason::Timeout}));
    const Record crashed = read_record("Piskvorky 15x15, 11:11, 1\n8,8,0\n a \nb\t\n-2\n");
    EXPECT_EQ(crashed.names, (BySide<std::string>{"b", "a"}));
    EXPECT_EQ(verdict(crashed), "x wins");
    EXPECT_EQ(forfeit_cause(crashed), "crashed or broke a rule");
    for (const std::string game : {"8,8,0\na\nb\n0", "8,8,0\na\nb\n-1"}) {
        EXPECT_EQ(verdict(read_record(psq_header + game)), "Unfinished");
    }
}

TEST(AwkwardRecord, ResultsInWords) {
    const auto check = [](std::optional<Conclusion> ending, std::initializer_list<std::string> texts) {
        for (const std::string& text : texts) {
            const Record record = read_record("(;RE[" + text + "];B[hh])");
            EXPECT_EQ(record.ending, ending) << text;
            EXPECT_EQ(record.warnings.size(), ending ? 0U : 1U) << text;
        }
    };
    check(Conclusion{Side::X}, {"Black wins", "BLACK WON.", "B wins", "White loses", "1:0", "B+Five", "黑胜", "黑方勝",
                                "白负", "黑胜白负", "黒勝ち", "先手勝ち", "흑승", "黑"});
    check(Conclusion{Side::O}, {"white has won", "白胜（黑禁手）", "黑禁手负", "白棋获胜", "０－１"});
    check(Conclusion{Side::O, Reason::Timeout}, {"White wins on time", "Black lost on time", "W+Time", "0-1 (time)",
                                                 "白超时胜", "黑超时负", "黑方超时，白胜"});
    check(Conclusion{Side::X, Reason::Resign}, {"Black wins by White's resignation", "White resigned", "B+Resign",
                                                "Black wins, opponent resigned", "黑中盘胜", "白认输", "흑 불계승"});
    check(Conclusion{}, {"Draw", "drawn by agreement", "1/2-1/2", "½-½", "和棋", "平局", "引き分け"});
    check(std::nullopt, {"Ann wins", "Blackburn wins", "Black did not win", "Black wins, White wins", "黑不胜",
                         "黑先必胜", "Black to play", "2-0"});
    EXPECT_EQ(warnings_of("(;RE[\x1B no idea])"),
              "The stated result \"\uFFFD no idea\" is not understood, and is left out.");
    EXPECT_EQ(warnings_of("(;RE[?])") + warnings_of("(;RE[])"), "");
}

TEST(AwkwardRecord, AForfeitsCauseIsAboutTheLoser) {
    Record record{.rules = default_rules(Variant::Freestyle), .ending = Conclusion{Side::X, Reason::Abandoned}};
    record.comment = forfeit_comment(Side::O, "illegal move [z9]");
    const Record read = read_record(to_sgf(record));
    EXPECT_EQ(forfeit_cause(read), "illegal move [z9]");
    record.ending->winner = Side::O;
    EXPECT_EQ(forfeit_cause(record), std::nullopt);
    const Record neither = read_record("(;RE[Void]GC[Both lose: crashed])");
    EXPECT_EQ(forfeit_cause(neither), "crashed");
}

TEST(AwkwardRecord, ANamedCharacterSetIsConvertedBeforeParsing) {
    // In each set, the name's second byte is a backslash.
    for (const auto& [encoding, bytes, name] :
         {std::tuple{"Shift_JIS", "\x95\x5C", "表"}, {"big5", "\xB3\x5C", "許"}, {"GB2312", "\x81\x5C", "乗"}}) {
        const std::string text = std::string("(;C[a \\] b]PB[") + bytes + "];B[hh];W[ii])";
        const Record record = read_record(text, {.encoding = encoding});
        EXPECT_EQ(record.names.x, name);
        EXPECT_EQ(cells_of(record), "h8 i9");
        EXPECT_EQ(record.warnings.size(), 0U);
        EXPECT_EQ(read_record(std::string("(;CA[") + encoding + "]" + text.substr(2)), record);
    }
    EXPECT_EQ(read_record("(;CA[latin1]PB[\xE8])", {.encoding = "cp1250"}).names.x, "č");
    EXPECT_EQ(read_record(psq_header + "8,8,0\n\xC0\xED\xFF", {.encoding = "cp1251"}).names.x, "Аня");
    EXPECT_EQ(refusal("h8", {.encoding = "klingon"}), "\"klingon\" is not a character set that iconv -l lists");
    EXPECT_NE(refusal("h8", {.encoding = "utf-8//IGNORE"}), "accepted");
    EXPECT_EQ(refusal("h8\n# \xFF", {.encoding = "utf-8"}),
              "line 2: this is not text in \"utf-8\"; try another --encoding");
}

TEST(AwkwardRecord, NoCharacterSetIsGuessed) {
    for (const std::string& text : {std::string("(;PB[Ren\xE9];B[hh])"), std::string("(;CA[UTF-8]C[\xE9];B[hh])"),
                                    std::string("h8 # \xE9"), psq_header + "8,8,0\nRen\xE9\n"}) {
        EXPECT_EQ(cells_of(read_record(text)), "h8") << text;
        EXPECT_NE(warnings_of(text).find("--encoding"), std::string::npos) << text;
    }
    EXPECT_EQ(read_record("(;PB[Ren\xE9])").names.x, "Ren\uFFFD");
    EXPECT_NE(refusal("(;B[hh]C[\x95\x5C])").find("--encoding"), std::string::npos);
}

TEST(AwkwardRecord, PlayOkCountsRowsFromTheBottom) {
    const Record record = read_record(playok("1. a1 b2 2. c3 white\n3. -- d19 1/2-1/2", "61,19"), {.rows = 9});
    EXPECT_EQ(cells_of(record), "a19 b18 c17 d1");
    EXPECT_EQ(record.rules, (Rules{Variant::Standard, 19, 19, 5}));
    EXPECT_EQ(record.opening_rule, OpeningRule::Swap2);
    EXPECT_EQ(record.names, (BySide<std::string>{"ann", "bo"}));
    EXPECT_EQ(record.dates, "2025-03-09");
    EXPECT_EQ(verdict(record), "Draw");
    EXPECT_EQ(record.warnings.size(), 0U);
    EXPECT_EQ(cells_of(read_record(playok("1.A1"), {.rows_from_bottom = true})), "a15");
    EXPECT_EQ(read_record(playok("1. a1"), {.variant = Variant::Renju}).rules.variant, Variant::Renju);
    EXPECT_EQ(refusal(playok("1. a1 a1")), "line 7: a1 is already occupied");
}

TEST(AwkwardRecord, PlayOksNamesAndScoreFollowASwap) {
    for (const auto& [moves, black] : {std::pair{"1. a1 b2 2. c3 black 3. d4 e5", "bo"},
                                       {"1. a1 b2 2. c3 black", "bo"},
                                       {"1. a1 b2 2. c3 white", "ann"},
                                       {"1. a1 b2 2. c3 d4 3. -- e5 4. white -- 5. f6", "bo"},
                                       {"1. a1 b2 2. c3 d4 3. -- e5 4. black f6", "ann"}}) {
        const Record record = read_record(playok(moves + std::string(" 1-0")));
        EXPECT_EQ(record.names.x, black) << moves;
        EXPECT_EQ(record.names[record.ending.value().winner.value()], "ann") << moves;
    }
}

TEST(AwkwardRecord, AnyOtherFormatGetsTheOneRefusal) {
    using namespace std::string_literals;
    for (const std::string& text : {
             "one.exe\ntwo.exe\n7,7,0\n8,8,12\n"s,
             "15\n15\n2\n7 7\n8 8\n"s,
             "<game>\n<move>\nh8 i9\n</move>\n</game>\n"s,
             "{\"moves\": [\"h8\", \"i9\"]}"s,
             "[Event \"Chess\"]\n\n1. e4 e5 2. d4 1-0\n"s,
             playok("1. 32-28 19-23", "20"),
             playok("1. c3-d4", "25,W,8,8,A0,0"),
             "\xFF\x01\0\x1B[2J"s,
             "PK\3\4\0\0\n(;B[hh])"s,
         }) {
        EXPECT_EQ(
            refusal(text),
            "it is in none of the formats that are read: SGF, psq, PlayOK's text, or a list of cells such as h8 i9")
            << text;
    }
}

TEST(AwkwardRecord, WhatIsKeptAndTheWorkForItAreBounded) {
    EXPECT_EQ(read_record("(;PB[" + std::string(5000, 'a') + "])").names.x, std::string(400, 'a') + "...");
    std::string results = "(;RE";
    for (int i = 0; i < 20; ++i) results += "[r" + std::to_string(i) + "]";
    EXPECT_EQ(read_record(results + ")").warnings.size(), 6U);
    std::string erasures = "(;AE";
    for (int i = 0; i < 700; ++i) erasures += "[aa]";
    EXPECT_EQ(refusal(erasures + ")"), "line 1: too many values of AE[]");
}

}  // namespace
}  // namespace inarow
