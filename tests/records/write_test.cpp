#include <random>

#include <gtest/gtest.h>

#include "engine/bot.hpp"
#include "records/read.hpp"

namespace inarow {
namespace {

Record short_game() {
    return {.rules = {Variant::Freestyle, 9, 12, 4},
            .names = {"Ann", "Bo"},
            .moves = {{0, 11}, {8, 0}},
            .ending = Conclusion{Side::X, Reason::Resign}};
}

TEST(WriteRecord, Sgf) {
    EXPECT_EQ(to_sgf(short_game()),
              "(;FF[4]GM[4]CA[UTF-8]SZ[12:9]RU[freestyle k=4]RE[B+R]\nPB[Ann]PW[Bo]\n;B[la];W[ai])\n");
}

TEST(WriteRecord, SgfHasTheDaysOfPlayInUtc) {
    message::Game game{.rules = {Variant::Freestyle, 9, 9, 5}};
    EXPECT_EQ(to_sgf(record_of(game)).find("DT["), std::string::npos);
    game.started_at = parse_rfc3339("2026-03-01T01:00:00+02:00");
    for (const auto& [end, dates] : {std::pair{"", "DT[2026-02-28]"},
                                     {"2026-02-28T23:59:59.999Z", "DT[2026-02-28]"},
                                     {"2026-03-01T00:00:00Z", "DT[2026-02-28,2026-03-01]"}}) {
        game.finished_at = parse_rfc3339(end);
        const Record record = record_of(game);
        EXPECT_NE(to_sgf(record).find(dates), std::string::npos) << end;
        EXPECT_EQ(read_record(to_sgf(record)), record) << end;
    }
}

TEST(WriteRecord, TheOpeningRuleIsNamedAndReadsBack) {
    for (const auto& [variant, rule, name] : {std::tuple{Variant::Standard, OpeningRule::Swap2, "standard swap2"},
                                              {Variant::Gomoku, OpeningRule::Swap2, "gomoku swap2"},
                                              {Variant::Renju, OpeningRule::Taraguchi10, "renju taraguchi10"}}) {
        message::Game game{.rules = default_rules(variant),
                           .players = {{.name = "Ann"}, {.name = "Bo"}},
                           .moves = {{7, 7}, {7, 8}},
                           .opening_rule = rule};
        for (const auto& result : {std::optional<Result>{}, {Result{Side::O, Reason::Resign}}}) {
            game.result = result;
            const Record record = record_of(game);
            for (const std::string& text : {to_sgf(record), to_psq(record)}) {
                EXPECT_NE(text.find(name), std::string::npos) << text;
                EXPECT_EQ(read_record(text), record) << text;
            }
        }
    }
}

TEST(WriteRecord, AnotherProgramsOpeningRuleIsKeptIfItFits) {
    EXPECT_EQ(read_record("(;RU[Taraguchi-10];B[hh])").opening_rule, OpeningRule::Taraguchi10);
    EXPECT_EQ(read_record("(;RU[Gomoku Swap 2];B[hh])").opening_rule, OpeningRule::Swap2);
    EXPECT_EQ(read_record("(;RU[Taraguchi];B[hh])").opening_rule, OpeningRule::None);
    EXPECT_EQ(read_record("(;RU[renju swap2];B[hh])").opening_rule, OpeningRule::None);
}

TEST(WriteRecord, Psq) {
    EXPECT_EQ(to_psq(short_game()),
              "Piskvorky 12x9, 0:0, 0\n12,1,0\n1,9,0\nAnn\nBo\n-1\n1,freestyle k=4 inarow winner=x reason=resign\n");
}

TEST(WriteRecord, NamesStayText) {
    for (const std::string name :
         {"3,4,0", "-1", "1,Renju", "３,４,０", "x];B[cc](", "back\\", "(;B[aa])", "=1+1", "'quoted'", "五子棋",
          "Piskvorky 3x3", "Piskvorky 3x3, 0:0, 0", "[GameType \"61,9\"]", "inarow", "CA[latin1]", "a # b"}) {
        Record record = short_game();
        record.names = {name, name};
        EXPECT_EQ(read_record(to_sgf(record)), record) << name;
        EXPECT_EQ(read_record(to_psq(record)), record) << name;
    }
    for (const std::string name : {"", "# note", ",,,", "a\n5,5,0", "\xFF"}) {
        Record record = short_game();
        record.names = {name, name};
        for (const std::string& text : {to_sgf(record), to_psq(record)}) {
            const Record read = read_record(text);
            EXPECT_EQ(read.moves, record.moves) << text;
            EXPECT_EQ(read.ending, record.ending) << text;
            EXPECT_EQ(read.rules, record.rules) << text;
        }
    }
}

TEST(WriteRecord, AnyGameReadsBackWhateverTheHint) {
    std::mt19937 random(7);
    const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
    for (int round = 0; round < 300; ++round) {
        Rules rules{static_cast<Variant>(below(6)), 5 + below(22), 5 + below(22), 3 + below(3)};
        if (find_problem(rules)) rules.k = 5;
        Position position(rules);
        for (int moves = below(40); moves > 0 && !position.outcome(); --moves) {
            position.play(random_move(position, random()));
        }
        message::Game game{.rules = rules, .moves = position.moves()};
        const Side side = both_sides.at(random() % 2);
        const std::vector<std::optional<Result>> results{
            std::nullopt,
            Result{side, Reason::Resign},
            Result{side, Reason::Timeout},
            Result{side, Reason::Abandoned},
            Result{std::nullopt, Reason::Agreed},
            Result{std::nullopt, Reason::Aborted},
        };
        game.result = results.at(random() % results.size());
        if (const auto& outcome = position.outcome()) {
            game.result = Result{outcome->winner, outcome->winner ? Reason::Line : Reason::Full};
        }
        const Record record = record_of(game);
        for (const std::string& text : {to_sgf(record), to_psq(record)}) {
            const Record read = read_record(text, {.variant = Variant::Caro, .rows = 7, .cols = 7, .k = 6});
            EXPECT_EQ(read.rules, rules) << text;
            EXPECT_EQ(read.moves, record.moves) << text;
            EXPECT_EQ(verdict(read), verdict(record)) << text;
        }
    }
}

}  // namespace
}  // namespace inarow
