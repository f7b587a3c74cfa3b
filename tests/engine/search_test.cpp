#include "engine/search/search.hpp"

#include <memory>
#include <numeric>
#include <set>
#include <unordered_map>

#include "tests/engine/costly_renju.hpp"
#include "tests/engine/helpers.hpp"
#include "tests/engine/proof_checker.hpp"

namespace inarow::test {
namespace {

std::unique_ptr<search::Board> board_of(const Position& position) {
    auto board = std::make_unique<search::Board>();
    board->set(position, search::Model::strongest(position.rules()));
    return board;
}

search::Result search_of(const Position& position, const search::Limits& limits,
                         std::optional<search::Model> model = {}) {
    // One board serves all searches, so that they share its cache of lines.
    static const auto board = std::make_unique<search::Board>();
    board->set(position, model.value_or(search::Model::strongest(position.rules())));
    search::TranspositionTable table(87'381 * search::TranspositionTable::slot_bytes);
    return search::find_move(position, *board, table, limits);
}

/// x's line at the `?` of a row that spans the board.
search::Line line_in(Variant variant, std::string row) {
    const int col = static_cast<int>(row.find('?'));
    const int cols = static_cast<int>(row.size());
    row[col] = free_mark;
    return search::classify({row.data(), 1, cols, cols}, {variant, 1, cols, 5}, Side::X, {0, col}, directions[0]);
}

TEST(Line, FollowsEachVariant) {
    using enum search::Line;
    EXPECT_EQ(line_in(Variant::Freestyle, "o.?xxo"), Dead);
    EXPECT_EQ(line_in(Variant::Freestyle, "...x?..."), VeryWideTwo);
    EXPECT_EQ(line_in(Variant::Freestyle, "o.xx?.o"), Three);
    EXPECT_EQ(line_in(Variant::Freestyle, "..xx.?.."), OpenThree);
    EXPECT_EQ(line_in(Variant::Freestyle, "..xx?.."), WideThree);
    EXPECT_EQ(line_in(Variant::Freestyle, "x.x?x.x"), OpenFour);
    EXPECT_EQ(line_in(Variant::Renju, "x.x?x.x"), Foul);
    EXPECT_EQ(line_in(Variant::Freestyle, "xxx?xx"), Five);
    EXPECT_EQ(line_in(Variant::Standard, "xxx?xx"), Dead);
    EXPECT_EQ(line_in(Variant::Standard, "x.xxx?.."), Four);
    EXPECT_EQ(line_in(Variant::Caro, "..xxx?.."), OpenFour);
    EXPECT_EQ(line_in(Variant::Caro, "o.xxx?.."), Four);
    EXPECT_EQ(line_in(Variant::Caro, "oxxxx?o"), Dead);
}

/// Reads the four lines from the position itself, with no cache.
search::Shape classified_shape(const Position& position, Side side, Cell at) {
    int shape = 0;
    for (int d = 0; d < 4 && !position.at(at); ++d) {
        shape |= static_cast<int>(search::classify(position.grid(), position.rules(), side, at, directions[d]))
                 << 4 * d;
    }
    return static_cast<search::Shape>(shape);
}

TEST(Board, PlayAndUndoMatchAFreshBoardAndTheRules) {
    check_property(60, [] {
        const Rules rules = any_rules(any_between(0, 3) == 0 ? max_board_side : 10);
        Prng prng(*rc::gen::arbitrary<std::uint64_t>());
        Position position = random_position(rules, any_between(0, rules.rows * rules.cols / 2), prng);
        const auto board = board_of(position);
        for (int i = 0; i < 40; ++i) {
            const Cell next = random_move(position, prng.next());
            board->play(search::square_of(next));
            position.play(next);
            if (!position.outcome() && prng.below(3) != 0) continue;
            board->undo();
            position.undo();
        }
        const auto fresh = board_of(position);
        RC_ASSERT(board->key() == fresh->key());
        const Side turn = position.turn();
        for (int index = 0; index < rules.rows * rules.cols; ++index) {
            const Cell at{index / rules.cols, index % rules.cols};
            const search::Square square = search::square_of(at);
            for (const Side side : both_sides) {
                RC_ASSERT(board->shape(side, square) == fresh->shape(side, square));
                RC_ASSERT(board->shape(side, square) == classified_shape(position, side, at));
            }
            RC_ASSERT(board->may_play(turn, square) == (position.legality(at) == Legality::Legal));
            if (!board->may_play(turn, square)) continue;
            position.play(at);
            const bool wins = position.outcome() && position.outcome()->winner;
            RC_ASSERT(wins == ((board->threats(turn, square) & search::threat::five) != 0));
            position.undo();
        }
    });
}

/// Returns 1, 0 or -1 for the side to move, by full minimax.
int solve(Position& position, std::unordered_map<std::string, int>& known) {
    if (position.outcome()) return position.outcome()->winner ? -1 : 0;
    return std::clamp(true_forced_in(position, known), -1, 1);
}

TEST(Search, PlaysEndingsPerfectlyInEveryVariant) {
    check_property(150, [] {
        const Rules rules = any_rules(7);
        Prng prng(*rc::gen::arbitrary<std::uint64_t>());
        Position position = random_position(rules, std::max(0, rules.rows * rules.cols - 6), prng);
        RC_PRE(std::ranges::count(position.cells(), free_mark) <= search::solvable_cells);
        std::unordered_map<std::string, int> known;
        const int value = solve(position, known);
        position.play(search_of(position, {}).move);
        RC_ASSERT(-solve(position, known) == value);
    });
}

void expect_perfect_from(Position& position, Bot& bot, std::unordered_map<std::string, int>& known,
                         std::set<std::string>& seen) {
    if (position.outcome() || !seen.insert(position.cells()).second) return;
    const int value = solve(position, known);
    for (const Level level : {Level::Hard, Level::Max}) {
        position.play(bot.choose(position, level, seen.size(), [] { return 1.0; }));
        EXPECT_EQ(-solve(position, known), value) << position.cells();
        position.undo();
    }
    for (const Cell next : position.legal_cells()) {
        position.play(next);
        expect_perfect_from(position, bot, known, seen);
        position.undo();
    }
}

TEST(Search, HardAndMaxArePerfectOverTheWholeTicTacToeTreeEvenWithNoTime) {
    Position position;
    Bot bot(1 << 16);
    std::unordered_map<std::string, int> known;
    std::set<std::string> seen;
    expect_perfect_from(position, bot, known, seen);
    EXPECT_EQ(seen.size(), 4520U);
}

TEST(Search, WinsAtRenjuWithAFourThatXMayNotBlock) {
    const Position position = with_stones(Variant::Renju, "f8 g8 h6 h7 m3", "j6 k5 l4", Side::O);
    const search::Result result = search_of(position, {.plies = 4});
    EXPECT_EQ(result.move, cell("i7"));
    EXPECT_EQ(result.score, search::win_in(3));
}

TEST(Search, LooksAtTheClockOftenWhereFoulsAreCostly) {
    const Position position = costly_renju_diagram();
    const auto board = board_of(position);
    search::TranspositionTable table(std::size_t{1} << 18);
    std::int64_t last_reading = 0;
    std::int64_t longest_gap = 0;
    const auto time_used = [&] {
        longest_gap = std::max(longest_gap, board->foul_nodes() - last_reading);
        last_reading = board->foul_nodes();
        return 0.0;
    };
    const auto result = search::find_move(position, *board, table, {.nodes = 300, .time_used = time_used});
    EXPECT_GT(last_reading, 5 * result.nodes);
    EXPECT_LT(longest_gap, 400);
}

TEST(Search, SavesACaroGameByBlockingTheFarEnd) {
    // x threatens d1 and c2. A stone on c1 shuts in both fives.
    const Position position = with_stones(Variant::Caro, "e1 f1 g1 h1 c3 c4 c5 c6", "i1 c7", Side::O);
    EXPECT_EQ(search_of(position, {.plies = 2}).move, cell("c1"));
}

TEST(Search, FindsTheReferenceTactics) {
    const auto cases = tactics();
    if (cases.empty()) GTEST_SKIP() << "no shared data";
    const auto solved = std::ranges::count_if(cases, [](const Tactic& tactic) {
        const search::Result result = search_of(tactic.position, {.nodes = 10'000});
        return std::ranges::count(tactic.best, result.move) == 1;
    });
    EXPECT_GE(solved * 100, std::ssize(cases) * 95);
}

TEST(Search, HelpersLeaveAProvenWinAndStopWithTheMainThread) {
    const Position position = with_stones(Variant::Freestyle, "f8 g8 h6 h7", "");
    const auto board = board_of(position);
    std::vector<search::Board> helpers(3);
    search::TranspositionTable table(std::size_t{1} << 18);
    EXPECT_TRUE(search::is_win(search::find_move(position, *board, table, {.nodes = 2000}, helpers).score));

    const Position quiet = position_after(position.rules(), parse_cells("c3 e4 h4"));
    board->set(quiet, board->model());
    const search::Result result = search::find_move(quiet, *board, table, {.time_used = readings(20)}, helpers);
    EXPECT_EQ(quiet.legality(result.move), Legality::Legal);
    for (const search::Board& helper : helpers) EXPECT_EQ(helper.key(), board->key());
}

TEST(Search, ThatSavesTimeTakesAboutAThirdButNotAlwaysTheSame) {
    constexpr int allowed = 60;
    std::vector<int> taken;
    Position position = position_after(default_rules(Variant::Freestyle), parse_cells("c3 e4 h4"));
    for (int move = 0; move < 10; ++move) {
        int read = 0;
        position.play(
            search_of(position, {.time_used = [&] { return ++read / double{allowed}; }, .saves_time = true}).move);
        taken.push_back(read);
    }
    EXPECT_LT(std::reduce(taken.begin(), taken.end()), 10 * allowed * 6 / 10);
    EXPECT_GT(std::ranges::max(taken), allowed / 3);
}

std::int64_t nodes_in_nine_plies(const Rules& rules, const search::Model& model) {
    return search_of(position_after(rules, parse_cells("e5 f6 g4 f4 f3 d6")), {.plies = 9}, model).nodes;
}

// The levels below max, and the games that train the network, rest on this search. It must not change.
TEST(Search, WithTheLinearModelVisitsAKnownNumberOfNodes) {
    const auto nodes = [](const Rules& rules) { return nodes_in_nine_plies(rules, search::Model::linear()); };
    EXPECT_EQ(nodes(default_rules(Variant::Freestyle)), 3996);
    EXPECT_EQ(nodes(default_rules(Variant::Standard)), 2571);
    EXPECT_EQ(nodes(default_rules(Variant::Renju)), 3784);
    EXPECT_EQ(nodes(default_rules(Variant::Caro)), 5425);
    EXPECT_EQ(nodes({Variant::Gomoku, 9, 12, 7}), 11691);
}

// Any change to max's search or weights changes these. If that was meant, test it, and then put the new counts here.
TEST(Search, WithTheNetworkVisitsAKnownNumberOfNodes) {
    const auto nodes = [](const Rules& rules) { return nodes_in_nine_plies(rules, search::Model::strongest(rules)); };
    EXPECT_EQ(nodes(default_rules(Variant::Freestyle)), 2821);
    EXPECT_EQ(nodes(default_rules(Variant::Standard)), 2059);
    EXPECT_EQ(nodes(default_rules(Variant::Renju)), 3958);
    EXPECT_EQ(nodes(default_rules(Variant::Caro)), 5179);
}

}  // namespace
}  // namespace inarow::test
