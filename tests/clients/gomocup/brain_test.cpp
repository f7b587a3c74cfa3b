#include "clients/gomocup/brain.hpp"

#include <set>
#include <sstream>

#include <gtest/gtest.h>

#include "clients/gomocup/words.hpp"

namespace inarow::gomocup {
namespace {

class Gomocup : public testing::Test {
protected:
    /// The answers to these lines, joined by '|'.
    std::string send(const std::string& text) {
        std::istringstream in(text);
        std::string answers;
        while (const auto line = read_line(in)) {
            if (const auto reply = brain.answer(*line)) answers += (answers.empty() ? "" : "|") + *reply;
        }
        return answers;
    }

    /// The answer to a BOARD of the brain's stones and then the opponent's, each written "x,y x,y".
    std::string move_on(const std::string& ours, const std::string& theirs) {
        std::string text = "BOARD\n";
        for (const auto& [stones, owner] : {std::pair{ours, ",1\n"}, std::pair{theirs, ",2\n"}}) {
            std::istringstream cells(stones);
            for (std::string cell; cells >> cell;) text += cell + owner;
        }
        return send(text + "DONE\n");
    }

    /// How long the brain thinks about a quiet position.
    double thinking_ms() {
        const Milliseconds before = now;
        EXPECT_TRUE(is_move(move_on("7,7", "8,8")));
        return (now - before).count();
    }

    static bool is_move(const std::string& answer) {
        const auto words = words_of(answer);
        return words.size() == 2 && parse_number(words[0]) && parse_number(words[1]);
    }

    Milliseconds now{};
    Brain brain{"1.2", 1, [this] { return now += Milliseconds(2); }};
};

TEST_F(Gomocup, AcceptsAnyLineEndLetterCaseAndSpacing) {
    EXPECT_EQ(send("\xef\xbb\xbfSTART 15\r\nrestart\r  Play  3 , 4 \n\nABOUT"),
              R"(OK|OK|3,4|name="inarow", version="1.2")");
    EXPECT_EQ(send("INFO folder C:\\my games\r\nINFO game_type 1\r\nEND\r\n"), "");
    EXPECT_TRUE(brain.has_ended());
}

TEST_F(Gomocup, RefusesWhatItCannotDoAndCarriesOn) {
    EXPECT_EQ(send("BEGIN"), "ERROR there is no board yet: send START first");
    EXPECT_EQ(move_on("1,1", "2,2"), "ERROR there is no board yet: send START first");
    EXPECT_EQ(send("SWAP2BOARD\nDONE"), "ERROR there is no board yet: send START first");
    for (const char* start : {"START 4", "START 27", "START", "START x", "START 4294967311", "RECTSTART 20"}) {
        EXPECT_EQ(send(start), "ERROR a board's sides must be from 5 to 26");
    }
    EXPECT_EQ(send("START 15\nPLAY 1,1\nTURN 1,1"), "OK|1,1|ERROR 1,1 is taken");
    EXPECT_EQ(send("TURN 15,0"), "ERROR 15,0 is off the board");
    EXPECT_EQ(send("TURN h8"), "ERROR a move is two whole numbers, x,y");
    EXPECT_EQ(send("BOARD\n2,2,3\n3,3,1\nDONE"), "ERROR a stone's owner is 1 or 2");
    EXPECT_EQ(send("SWAP2BOARD\n7,7\nDONE"), "ERROR SWAP2BOARD takes 0, 3 or 5 stones");
    EXPECT_EQ(send("SWAP2BOARD\n7,7\n8,8\n7,7\nDONE"), "ERROR 7,7 is taken");
    EXPECT_EQ(send(std::string(100'000, 'y')), "UNKNOWN command");
    EXPECT_EQ(send("INFO timeout_turn soon"),
              "MESSAGE INFO timeout_turn needs a whole number from 0 up, and was ignored");
    EXPECT_EQ(send("TAKEBACK 1,1\nTAKEBACK 1,1"), "OK|ERROR there is no stone on 1,1");
}

TEST_F(Gomocup, ColumnsComeFirstOnARectangle) {
    EXPECT_EQ(send("RECTSTART 20,6"), "OK");
    EXPECT_EQ(move_on("19,0 19,1 19,2 19,3", "0,0 2,0 4,0 6,0"), "19,4");
}

TEST_F(Gomocup, PlaysDiagramsThatNoGameLeadsTo) {
    send("START 15\nINFO timeout_turn 0");
    EXPECT_EQ(move_on("", "0,0 1,0 2,0 3,0"), "4,0");
    EXPECT_EQ(move_on("0,0 0,1 0,2 0,3", ""), "0,4");
}

TEST_F(Gomocup, PlaysByTheRuleItIsGiven) {
    const std::string scattered = "0,14 2,14 4,14 6,14 8,14";
    const std::string one_more = scattered + " 10,14";
    send("START 15\nINFO timeout_turn 50");
    for (const int rule : {0, 1, 4, 9}) {
        EXPECT_EQ(send("INFO rule " + std::to_string(rule)), "");
        const std::string ours = "0,0 1,0 2,0 4,0 5,0";
        EXPECT_EQ(move_on(ours, scattered) == "3,0", rule == 0) << "black's overline, rule " << rule;
        EXPECT_EQ(move_on(ours, one_more) == "3,0", rule == 0 || rule == 4) << "white's, rule " << rule;
        EXPECT_EQ(move_on("1,0 2,0 3,0 4,0", "0,0 6,0 0,14 2,14") == "5,0", rule != 9) << "shut in, rule " << rule;
    }
    EXPECT_EQ(send("INFO rule 8"), "MESSAGE rule 8 is not supported: playing by rule 9");
}

TEST_F(Gomocup, OpensSwap2WithThreeStonesOnAnyBoard) {
    for (const char* start : {"START 5", "START 15", "RECTSTART 26,6"}) {
        send(start + std::string("\nINFO timeout_turn 30"));
        std::istringstream cells(send("SWAP2BOARD\nDONE"));
        int count = 0;
        for (std::string cell; cells >> cell; ++count) EXPECT_EQ(send("TAKEBACK " + cell), "OK");
        EXPECT_EQ(count, 3);
    }
}

TEST_F(Gomocup, TakesTheBetterColourInSwap2AndPlaysOnWithIt) {
    send("START 15\nINFO rule 1\nINFO timeout_turn 50");
    EXPECT_EQ(send("SWAP2BOARD\n7,7\n0,0\n8,7\nDONE"), "SWAP");
    EXPECT_EQ(send("SWAP2BOARD\n7,7\n0,0\n8,7\n14,0\n9,7\nDONE"), "SWAP");
    EXPECT_TRUE(std::set<std::string>({"6,7", "10,7"}).contains(send("TURN 0,14")));

    EXPECT_TRUE(is_move(send("SWAP2BOARD\n0,0\n7,7\n14,14\nDONE")));
    EXPECT_TRUE(is_move(send("SWAP2BOARD\n0,0\n7,7\n14,14\n8,7\n0,14\nDONE")));
}

TEST_F(Gomocup, ChoosesAndMovesWithinOneTurn) {
    send("START 15\nINFO timeout_turn 200");
    const Milliseconds before = now;
    EXPECT_TRUE(is_move(send("SWAP2BOARD\n0,0\n7,7\n14,14\nDONE")));
    EXPECT_NEAR((now - before).count(), 185, 14);
}

TEST_F(Gomocup, PlaysUntilTheBoardIsFull) {
    Brain rival("", 2, [] { return Milliseconds(); });
    send("START 5\nINFO timeout_turn 0");
    rival.answer("START 5");
    rival.answer("INFO timeout_turn 0");
    std::string move = send("BEGIN");
    const auto reply_to = [&](const std::string& ours) { return send("TURN " + rival.answer("TURN " + ours).value()); };
    for (int turn = 0; turn < 12; ++turn) move = reply_to(move);
    EXPECT_TRUE(is_move(move)) << move;
    EXPECT_EQ(rival.answer("TURN " + move), "ERROR there is no legal move left");
}

TEST_F(Gomocup, KeepsWithinTheTurnAndTheMatch) {
    send("START 15\nINFO timeout_turn 200\nINFO timeout_match 0\nINFO time_left 0");
    EXPECT_NEAR(thinking_ms(), 185, 14);
    send("INFO timeout_match 100000\nINFO time_left 600");
    EXPECT_LT(thinking_ms(), 60);
    send("INFO time_left -5");
    EXPECT_LT(thinking_ms(), 10);
    send("RESTART");
    EXPECT_NEAR(thinking_ms(), 185, 14);
    send("INFO timeout_turn 0");
    EXPECT_LT(thinking_ms(), 10);
}

TEST_F(Gomocup, KeepsTheMatchClockItselfIfItMust) {
    send("START 15\nINFO timeout_turn 30000\nINFO timeout_match 1000");
    double total = 0;
    for (int move = 0; move < 40; ++move) total += thinking_ms();
    EXPECT_GT(total, 500);
    EXPECT_LT(total, 1000);
}

TEST_F(Gomocup, ThinksOnSeveralThreadsWithinTheTurn) {
    EXPECT_EQ(send("START 15\nINFO timeout_turn 200\ninfo THREAD_NUM 3"), "OK");
    EXPECT_NEAR(thinking_ms(), 185, 14);
    EXPECT_EQ(send("INFO thread_num many"), "MESSAGE INFO thread_num needs a whole number from 0 up, and was ignored");
}

TEST(GomocupSettings, ThreadsFitTheMemoryLimit) {
    Settings settings;
    settings.set("thread_num", "0");
    EXPECT_EQ(settings.threads(), 1U);
    settings.set("thread_num", "1000000");
    EXPECT_EQ(settings.threads(), 64U);
    settings.set("max_memory", "33554432");
    EXPECT_EQ(settings.threads(), 4U);
    EXPECT_EQ(settings.table_bytes(), (11U << 20) / 4 * 3);
}

TEST(GomocupSettings, TimeIsSavedOnlyWhereTheMatchClockIsTheTighterLimit) {
    Settings settings;
    settings.set("timeout_turn", "1000");
    EXPECT_EQ(settings.pace(), Pace::Spending);
    settings.set("timeout_match", "60000");
    EXPECT_EQ(settings.pace(), Pace::Spending);
    settings.set("time_left", "3000");
    EXPECT_EQ(settings.pace(), Pace::Saving);
    EXPECT_NEAR(settings.thinking_time(Pace::Saving).count(), 540, 1);
}

TEST(GomocupSettings, TheTableFitsTheMemoryLimit) {
    Settings settings;
    settings.set("timeout_turn", "30000");
    EXPECT_EQ(settings.table_bytes(), 256U << 20);
    settings.set("max_memory", "33554432");
    EXPECT_EQ(settings.table_bytes(), 15U << 20);
    settings.set("max_memory", "1");
    EXPECT_EQ(settings.table_bytes(), 64U << 10);
}

}  // namespace
}  // namespace inarow::gomocup
