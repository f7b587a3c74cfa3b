#include <limits>
#include <memory>
#include <set>

#include "engine/analysis/analyser.hpp"
#include "engine/analysis/game_review.hpp"
#include "engine/analysis/win_model.hpp"
#include "engine/analysis/workspace.hpp"
#include "engine/search/score.hpp"
#include "tests/engine/helpers.hpp"
#include "tests/engine/proof_checker.hpp"
#include "tests/engine/sharp_position.hpp"

namespace inarow::test {
namespace {

using analysis::Analyser;
using analysis::ReviewedMove;
using analysis::Variation;
using analysis::Verdict;

constexpr std::array five_in_a_row{Variant::Freestyle, Variant::Standard, Variant::Renju, Variant::Caro};

/// A review searches fewer nodes on a large board.
constexpr Rules large_board{Variant::Freestyle, 21, 21, 5};

/// One analyser serves most tests, since its tables are slow to make under a sanitizer.
Analyser& analyser() {
    static Analyser shared;
    return shared;
}

Variation best_variation(const Position& position, int time = 40) {
    return analyser().analyse(position, 1, readings(time)).front();
}

Check check_claim(const Position& position, Cell move, int forced_in, std::int64_t most_defences = 200'000) {
    static SolverStrategy strategy(100'000);
    return ProofChecker(std::ref(strategy), most_defences).check(position, move, forced_in);
}

/// Whether the moves are legal, and end as a forced result says.
bool is_coherent(Position position, const Variation& variation) {
    const Side mover = position.turn();
    for (const Cell move : variation.moves) {
        if (position.legality(move) != Legality::Legal) return false;
        position.play(move);
    }
    if (!variation.forced_in) return !variation.moves.empty() && variation.win > 0 && variation.win < 1;
    const bool wins = *variation.forced_in > 0;
    return position.outcome() && position.outcome()->winner == (wins ? mover : other(mover)) &&
           static_cast<int>(variation.moves.size()) <= 2 * std::abs(*variation.forced_in) &&
           variation.win == (wins ? 1 : 0);
}

TEST(ProofChecker, RefutesFalseClaims) {
    const Position position = position_after({}, parse_cells("a1 b1"));
    EXPECT_EQ(check_claim(position, cell("b2"), 3), Check::Confirmed);
    EXPECT_EQ(check_claim(position, cell("b2"), 2), Check::Refuted) << "too quick";
    EXPECT_EQ(check_claim(position, cell("c1"), 4), Check::Refuted) << "a draw";
    EXPECT_EQ(check_claim(position, cell("b2"), -4), Check::Refuted) << "the wrong winner";
    EXPECT_EQ(check_claim(position, cell("b2"), 3, 2), Check::Unfinished);
}

TEST(Analyse, AgreesWithMinimaxOnEndingsInEveryVariant) {
    std::set<int> seen;
    check_property(60, [&] {
        const Rules rules = any_between(0, 1) == 0 ? Rules{Variant::TicTacToe, 3, any_between(3, 4), 3} : any_rules(6);
        Prng prng(*rc::gen::arbitrary<std::uint64_t>());
        Position position = sharp_position(rules, any_between(0, 3) == 0 ? any_between(1, 6) : 7, prng);
        if (any_between(0, 3) == 0) position.play(random_move(position, prng.next()));
        RC_PRE(!position.outcome() && std::ranges::count(position.cells(), free_mark) <= 8);
        std::unordered_map<std::string, int> known;
        const std::vector<Variation> variations = analyser().analyse(position, 3, readings(1));
        RC_ASSERT(variations.size() == std::min<std::size_t>(3, position.legal_cells().size()));
        RC_ASSERT(variations.front().forced_in.value_or(0) == true_forced_in(position, known));
        for (const Variation& variation : variations) {
            RC_ASSERT(is_coherent(position, variation));
            RC_ASSERT(variation.forced_in.value_or(0) == true_forced_in(position, variation.moves.front(), known));
            RC_ASSERT(variation.forced_in || variation.win == 0.5);
            seen.insert(variation.forced_in.value_or(0));
        }
    });
    for (const int forced_in : {-2, -1, 0, 2, 3}) EXPECT_TRUE(seen.contains(forced_in)) << forced_in;
}

TEST(Analyse, NoProofIsRefutedInAnyVariant) {
    for (const Variant variant : five_in_a_row) {
        int confirmed = 0;
        check_property(10, [&] {
            Prng prng(*rc::gen::arbitrary<std::uint64_t>());
            const Position position = sharp_position({variant, 7, 7, 5}, any_between(16, 32), prng);
            for (const Variation& variation : analyser().analyse(position, 2, readings(12))) {
                RC_ASSERT(is_coherent(position, variation));
                if (!variation.forced_in) continue;
                const Check check = check_claim(position, variation.moves.front(), *variation.forced_in, 5000);
                RC_ASSERT(check != Check::Refuted);
                confirmed += int{check == Check::Confirmed};
            }
        });
        EXPECT_GE(confirmed, 5);
    }
}

TEST(Analyse, GivesLegalLinesOnAnyBoardWithLittleTime) {
    check_property(30, [] {
        const Rules rules = any_rules(any_between(0, 5) == 0 ? max_board_side : 9);
        Prng prng(*rc::gen::arbitrary<std::uint64_t>());
        const Position position = random_position(rules, any_between(0, rules.rows * rules.cols), prng);
        const std::size_t count = any_between(1, 5);
        const auto variations = analyser().analyse(position, static_cast<int>(count), readings(any_between(1, 6)));
        std::set<Cell> first_moves;
        for (const Variation& variation : variations) {
            RC_ASSERT(is_coherent(position, variation));
            first_moves.insert(variation.moves.front());
        }
        RC_ASSERT(first_moves.size() == std::min(count, position.legal_cells().size()));
        RC_ASSERT(std::ranges::is_sorted(variations, std::greater{}, &Variation::win));
    });
}

TEST(Analyse, HasNoLinesOnceTheGameIsOver) {
    for (const char* moves : {"a1 b1 a2 b2 a3", "a1 b1 c1 b2 a2 a3 c2 c3 b3"}) {
        EXPECT_TRUE(analyser().analyse(position_after({}, parse_cells(moves)), 3, readings(1)).empty());
    }
}

TEST(Analyse, StopsSoonAfterTimeIsUp) {
    int asked = 0;
    const Position position = position_after(default_rules(Variant::Renju), parse_cells("h8 i9"));
    analyser().analyse(position, 5, [&] { return ++asked < 10 ? 0.0 : 1.0; });
    EXPECT_LT(asked, 30);
    EXPECT_EQ(analyser().analyse(position, 5, [] { return std::numeric_limits<double>::infinity(); }).size(), 5U);
}

TEST(Analyse, SolvesSmallBoardsFromTheStart) {
    EXPECT_EQ(best_variation(Position()).win, 0.5);
    EXPECT_EQ(best_variation(Position({Variant::TicTacToe, 4, 4, 3})).forced_in, 3);
    EXPECT_EQ(best_variation(Position({Variant::TicTacToe, 3, 4, 3})).forced_in, 4);
}

TEST(Analyse, CountsTheDefendersFoursAndShowsThem) {
    const Position position = with_stones(Variant::Freestyle, "f8 g8 h6 h7 a1", "b1 c1 d1");
    const Variation win = best_variation(position);
    EXPECT_EQ(win.forced_in, 4) << "a double three wins in 3, but o has a four to play";
    EXPECT_EQ(win.moves.size(), 7U);
    EXPECT_EQ(win.moves.at(1).row, 0);
}

TEST(Analyse, PutsTheLongestDefenceFirst) {
    const Position position = with_stones(Variant::Freestyle, "f8 g8 h8 h6 h7 a1", "b1 c1 d1", Side::O);
    const std::vector<Variation> defences = analyser().analyse(position, 3, readings(60));
    EXPECT_EQ(std::set({defences[0].moves.front(), defences[1].moves.front()}), std::set({cell("e1"), cell("f1")}));
    EXPECT_EQ(defences[0].forced_in, -3);
    EXPECT_EQ(defences[2].forced_in, -2);
}

TEST(Analyse, KnowsWhichLinesWinInEachVariant) {
    const auto wins_in = [](Variant variant, const char* xs, const char* os, int moves) {
        return best_variation(with_stones(variant, xs, os), 10).forced_in == moves;
    };
    EXPECT_TRUE(wins_in(Variant::Freestyle, "a1 b1 c1 e1 f1", "", 1));
    EXPECT_FALSE(wins_in(Variant::Standard, "a1 b1 c1 e1 f1", "", 1)) << "an overline";
    EXPECT_TRUE(wins_in(Variant::Standard, "e5 f5 g5", "c5 j5", 2));
    EXPECT_FALSE(wins_in(Variant::Caro, "e5 f5 g5", "c5 j5", 2)) << "one stone shuts in both fives";
    EXPECT_TRUE(wins_in(Variant::Standard, "e8 f8 g8 h5 h6 h7", "d8 h4", 2));
    EXPECT_FALSE(wins_in(Variant::Renju, "e8 f8 g8 h5 h6 h7", "d8 h4", 2)) << "a double four";
}

TEST(Analyse, UsesAForbiddenPointAsWhitesWeapon) {
    const Position position = with_stones(Variant::Renju, "f8 g8 h6 h7 m3", "j6 k5 l4", Side::O);
    const Variation win = best_variation(position);
    EXPECT_EQ(win.moves.front(), cell("i7"));
    EXPECT_EQ(win.forced_in, 2);
    EXPECT_TRUE(is_coherent(position, win));
}

TEST(Solver, LeavesOutOnlyDefencesThatLose) {
    constexpr int within = 4;
    const auto workspace = std::make_unique<analysis::Workspace>();
    for (const Variant variant : five_in_a_row) {
        int left_out = 0;
        Prng prng(1);
        for (int game = 0; game < 40; ++game) {
            const Position position = sharp_position({variant, 8, 8, 5}, 24 + prng.below(24), prng);
            analysis::Budget budget(0);
            const search::Squares defences = workspace->load(position).defences(budget, within);
            for (const Cell move : position.legal_cells()) {
                if (std::ranges::count(defences, search::square_of(move)) > 0) continue;
                ASSERT_EQ(check_claim(position, move, -within), Check::Confirmed) << position.cells();
                ++left_out;
            }
        }
        EXPECT_GT(left_out, 100);
    }
}

TEST(Solver, TriesADefenceThatLiftsAFoul) {
    // o threatens i7, since x may not block on h8. A third stone in the row turns that double three into a legal move.
    const Position position = with_stones(Variant::Renju, "f8 g8 h6 h7 m3", "j6 k5 l4");
    const auto workspace = std::make_unique<analysis::Workspace>();
    analysis::Budget budget(0);
    const search::Squares defences = workspace->load(position).defences(budget, 2);
    EXPECT_EQ(std::ranges::count(defences, search::square_of(cell("e8"))), 1);
}

TEST(Solver, ProvesTheReferenceTactics) {
    const auto cases = tactics();
    if (cases.empty()) GTEST_SKIP() << "no shared data";
    SolverStrategy strategy(5000);
    const auto proven = std::ranges::count_if(
        cases, [&](const Tactic& tactic) { return strategy(tactic.position, tactic.win_in + 4).has_value(); });
    EXPECT_GE(proven * 100, std::ssize(cases) * 95);
}

TEST(Win, RisesWithTheScoreAndLeavesCertaintyToProofs) {
    for (const auto& [free_cells, k] : {std::pair{10, 5}, {100, 5}, {600, 5}, {100, 7}}) {
        const auto win = [&](int score) { return analysis::expected_points({score, free_cells, k}); };
        EXPECT_EQ(win(0), 0.5);
        EXPECT_GT(win(200), win(100));
        EXPECT_NEAR(win(-150), 1 - win(150), 1e-9);
        EXPECT_LT(win(search::win_in(5)), 1);
    }
}

TEST(Review, AgreesWithMinimaxOnEndings) {
    std::set<std::optional<Verdict>> seen;
    check_property(40, [&] {
        const Rules rules = any_between(0, 1) == 0 ? Rules{} : any_rules(6);
        Prng prng(*rc::gen::arbitrary<std::uint64_t>());
        Position position = sharp_position(rules, 7, prng);
        RC_PRE(std::ranges::count(position.cells(), free_mark) <= 8);
        std::unordered_map<std::string, int> known;
        while (!position.outcome()) {
            const Cell played = random_move(position, prng.next());
            const int before = std::clamp(true_forced_in(position, known), -1, 1);
            const int after = std::clamp(true_forced_in(position, played, known), -1, 1);
            const ReviewedMove move = *analyser().review(position, played);
            const Verdict fault = before > 0 ? Verdict::MissedWin : Verdict::Losing;
            RC_ASSERT(move.verdict == (after < before ? std::optional(fault) : std::nullopt));
            RC_ASSERT(move.win == 0.5 + (position.turn() == Side::X ? after : -after) / 2.0);
            RC_ASSERT(std::clamp(true_forced_in(position, move.best, known), -1, 1) == before);
            RC_ASSERT(std::clamp(move.forced_in.value_or(0), -1, 1) == before);
            RC_ASSERT(move.line.front() == move.best && move.at == played && move.ply == position.ply().next());
            seen.insert(move.verdict);
            position.play(played);
        }
    });
    EXPECT_EQ(seen.size(), 3U);
}

TEST(Review, TellsASlowerWinFromAMissedOne) {
    const Position position = position_after(large_board, parse_cells("f8 a6 g8 f7 h8 u1 a1 u21 a2 a21 a3 g9"));
    const ReviewedMove slower = *analyser().review(position, cell("a4"));
    EXPECT_EQ(slower.verdict, std::nullopt);
    EXPECT_EQ(slower.win, 1);
    const ReviewedMove missed = *analyser().review(position, cell("o1"));
    EXPECT_EQ(missed.verdict, Verdict::MissedWin);
    EXPECT_TRUE(is_coherent(position, {missed.line, 1, 2}));
    EXPECT_EQ(missed.forced_in, 2);
}

TEST(Review, MarksALargeFallAsAMistake) {
    const Position position = position_after(large_board, parse_cells("k11 l10"));
    const ReviewedMove corner = *analyser().review(position, cell("a1"));
    EXPECT_EQ(corner.verdict, Verdict::Mistake);
    EXPECT_LT(corner.win, 0.5);
    EXPECT_EQ(corner.forced_in, std::nullopt);
}

TEST(Review, StopsWhenToldAndResumesAnywhereWithTheSameResult) {
    Position position = position_after({Variant::Gomoku, 6, 6, 4}, parse_cells("d3 a3 b5 c4"));
    int asked = 0;
    EXPECT_EQ(analyser().review(position, cell("f5"), [&] { return ++asked >= 3; }), std::nullopt);
    EXPECT_EQ(asked, 3);
    for (const Cell played : parse_cells("f5 c2")) {
        EXPECT_EQ(analyser().review(position, played), Analyser().review(position, played));
        position.play(played);
    }
}

TEST(Review, OnSeveralThreadsGivesWhatOneAnalyserDoes) {
    Position position = position_after({Variant::Gomoku, 4, 4, 4}, parse_cells("a1 b2 c3 d1"));
    const std::vector<Cell> moves = parse_cells("b3 a3 c1 c2 a2 d2 b1 d3 d4 a4 b4 c4");
    analysis::GameReview review(position, moves, 3);
    for (const Cell played : moves) {
        EXPECT_EQ(review.next(), analyser().review(position, played));
        position.play(played);
    }
}

}  // namespace
}  // namespace inarow::test
