#include "engine/rules.hpp"

#include <map>

#include "tests/engine/helpers.hpp"
#include "tests/engine/naive.hpp"

namespace inarow::test {
namespace {

TEST(Cell, NamesRoundTripInEitherCase) {
    EXPECT_EQ(to_string({0, 0}), "a1");
    EXPECT_EQ(to_string({25, 8}), "i26");
    EXPECT_EQ(parse_cell("I26"), (Cell{25, 8}));
    EXPECT_EQ(parse_cell("z99"), (Cell{98, 25}));
    EXPECT_EQ(parse_cell("a0"), (Cell{-1, 0}));
}

TEST(Cell, OtherTextIsNoCell) {
    for (const char* text : {"", "a", "1", "1a", "aa1", "a-1", "a+1", "a1 ", "a1.0", "{1", "@1", "é1"}) {
        EXPECT_EQ(parse_cell(text), std::nullopt) << text;
    }
}

TEST(Cell, AHugeRowStaysOffTheBoard) {
    EXPECT_EQ(Position().legality(cell("a4294967297")), Legality::OffBoard);
}

TEST(Rules, ProblemsNameTheirField) {
    const auto field = [](const Rules& rules) { return find_problem(rules).value_or(RulesProblem{}).field; };
    EXPECT_EQ(field({Variant::Gomoku, 3, 26, 26}), "");
    EXPECT_EQ(field({Variant::Caro, 5, 26, 5}), "");
    EXPECT_EQ(field({Variant::Gomoku, 2, 10, 5}), "rows");
    EXPECT_EQ(field({Variant::Gomoku, 10, 27, 5}), "cols");
    EXPECT_EQ(field({Variant::Gomoku, 4, 4, 5}), "k");
    EXPECT_EQ(field({Variant::TicTacToe, 3, 3, 2}), "k");
    EXPECT_EQ(field({Variant::Renju, 15, 4, 5}), "cols");
    EXPECT_EQ(field({Variant::Standard, 15, 15, 6}), "k");
}

TEST(Position, SaysWhyAMoveIsRefused) {
    Position position = position_after({}, parse_cells("a1 b1 a2 b2"));
    EXPECT_EQ(position.legality(cell("d1")), Legality::OffBoard);
    EXPECT_EQ(position.legality(cell("a0")), Legality::OffBoard);
    EXPECT_EQ(position.legality(cell("b2")), Legality::Occupied);
    position.play(cell("a3"));
    EXPECT_EQ(position.legality(cell("c3")), Legality::GameOver);
}

void count_games(Position& position, std::map<std::optional<Side>, int>& counts) {
    if (position.outcome()) ++counts[position.outcome()->winner];
    for (int index = 0; index < 9 && !position.outcome(); ++index) {
        if (position.legality({index / 3, index % 3}) != Legality::Legal) continue;
        position.play({index / 3, index % 3});
        count_games(position, counts);
        position.undo();
    }
}

TEST(Position, CountsTheWholeTicTacToeTree) {
    Position position;
    std::map<std::optional<Side>, int> counts;
    count_games(position, counts);
    EXPECT_EQ(counts[Side::X], 131'184);
    EXPECT_EQ(counts[Side::O], 77'904);
    EXPECT_EQ(counts[std::nullopt], 46'080);
    EXPECT_EQ(position, Position());
}

TEST(Position, AnOverlineWinsOnlyWhereItShould) {
    const auto wins = [](Variant variant) {
        Position position = with_stones(variant, "", "a1 b1 c1 e1 f1", Side::O);
        position.play(cell("d1"));
        return position.outcome() == Outcome{Side::O, parse_cells("a1 b1 c1 d1 e1 f1")};
    };
    EXPECT_TRUE(wins(Variant::Freestyle));
    EXPECT_TRUE(wins(Variant::Renju));
    EXPECT_FALSE(wins(Variant::Standard));
    EXPECT_FALSE(wins(Variant::Caro));
}

TEST(Position, CaroNeedsStonesAtBothEndsToBlock) {
    EXPECT_FALSE(with_stones(Variant::Caro, "b1 c1 d1 e1 f1", "a1 g1", Side::O).outcome());
    EXPECT_TRUE(with_stones(Variant::Caro, "b1 c1 d1 e1 f1", "a1 h1", Side::O).outcome());
    EXPECT_TRUE(with_stones(Variant::Caro, "a1 b1 c1 d1 e1", "f1", Side::O).outcome());
}

TEST(Position, AgreesWithAFullBoardScan) {
    check_property(120, [] {
        Position position(any_rules(any_between(0, 19) == 0 ? max_board_side : 9));
        Prng prng(*rc::gen::arbitrary<std::uint64_t>());
        while (!position.outcome()) position.play(random_move(position, prng.next()));

        const Outcome outcome = *position.outcome();
        const Side last = other(position.turn());
        const auto runs = NaiveBoard(position).winning_runs(mark_of(last));
        RC_ASSERT(outcome.winner == (runs.empty() ? std::nullopt : std::optional(last)));
        RC_ASSERT(std::ranges::count(runs, outcome.line) == (outcome.winner ? 1 : 0));
        while (!position.moves().empty()) {
            position.undo();
            RC_ASSERT(NaiveBoard(position).winning_runs(mark_of(other(position.turn()))).empty());
        }
    });
}

TEST(Position, AgreesWithTheRefereedGames) {
    const auto games = finished_games();
    if (games.empty()) GTEST_SKIP() << "no shared data";
    for (const FinishedGame& game : games) {
        const Position position = position_after(game.rules, game.moves);
        ASSERT_TRUE(position.outcome()) << testing::PrintToString(game.moves);
        EXPECT_EQ(position.outcome()->winner, game.winner) << testing::PrintToString(game.moves);
    }
}

TEST(RandomMove, IsUniformOnEmptyAndNearlyFullBoards) {
    Prng prng(1);
    const Position nearly_full = random_position({Variant::Gomoku, 10, 10, 10}, 96, prng);
    for (const Position& position : {Position(), nearly_full}) {
        const std::vector<Cell> legal = position.legal_cells();
        std::map<Cell, int> counts;
        for (std::uint64_t seed = 0; seed < 1000 * legal.size(); ++seed) ++counts[random_move(position, seed)];
        EXPECT_EQ(counts.size(), legal.size());
        for (const Cell free : legal) EXPECT_NEAR(counts[free], 1000, 120);
    }
}

}  // namespace
}  // namespace inarow::test
