#include <memory>
#include <set>

#include "engine/search/search.hpp"
#include "tests/engine/helpers.hpp"
#include "tests/engine/opening_game.hpp"

namespace inarow::test {
namespace {

OpeningAction action_of(Level level, const OpeningGame& game, std::uint64_t seed = 1, int time = 20) {
    return Bot(1 << 20).act(game.position, game.opening, level, seed, readings(time));
}

/// Asks the ordinary search, which shares no code above the tree with the one that placed the stones.
int score_of(const Position& position) {
    static const auto board = std::make_unique<search::Board>();
    board->set(position, search::Model::strongest(position.rules()));
    search::TranspositionTable table(1 << 20);
    return search::find_move(position, *board, table, {.nodes = 3000}).score;
}

TEST(OpeningBot, ActsLegallyAtEveryLevelInAnyStateWithLittleTime) {
    Bot bot(1 << 16);
    check_property(150, [&] {
        OpeningGame game(any_between(0, 1) == 0 ? OpeningRule::Swap2 : OpeningRule::Taraguchi10);
        if (game.opening == OpeningState(OpeningRule::Swap2)) {
            const std::array variants{Variant::Gomoku, Variant::Freestyle, Variant::Standard, Variant::Caro};
            game.position = Position({variants[any_between(0, 3)], any_between(9, 26), any_between(9, 26), 5});
        }
        Prng prng(*rc::gen::arbitrary<std::uint64_t>());
        while (game.position.ply().count < 7) {
            const Level level = prng.below(2) == 0 ? Level::Random : all_levels[prng.below(all_levels.size())];
            const auto action = bot.act(game.position, game.opening, level, prng.next(), readings(1 + prng.below(4)));
            RC_ASSERT(!game.opening.check(game.position, action));
            game.apply(action);
        }
        RC_ASSERT(game.opening.is_over());
    });
}

TEST(OpeningBot, TakesTheWinningSideOfALopsidedOpening) {
    const std::vector<std::tuple<OpeningRule, const char*, OpeningOption>> cases{
        {OpeningRule::Swap2, "h8 a1 i8", OpeningOption::X},
        {OpeningRule::Swap2, "a1 h8 o15", OpeningOption::O},
        {OpeningRule::Swap2, "h8 a1 i8 place_two o1 h9", OpeningOption::X},
        {OpeningRule::Swap2, "a1 h8 o15 place_two i8 a15", OpeningOption::O},
        {OpeningRule::Taraguchi10, "h8 g7 i8 e5 h9", OpeningOption::X},
        {OpeningRule::Taraguchi10, "h8 i9 f6 j8 d12", OpeningOption::O},
    };
    for (const auto& [rule, script, better] : cases) {
        for (const Level level : {Level::Medium, Level::Hard, Level::Max}) {
            EXPECT_EQ(action_of(level, OpeningGame(rule, script)), OpeningAction(better)) << script;
        }
    }
}

TEST(OpeningBot, PlacesBalancedOpeningsThatVary) {
    constexpr int games = 12;
    std::set<std::vector<Cell>> openings;
    int imbalance = 0;
    int imbalance_by_chance = 0;
    for (int seed = 0; seed < games; ++seed) {
        OpeningGame game(OpeningRule::Swap2);
        while (game.to_act() == SeatId::First) game.apply(action_of(Level::Max, game, seed, 50));
        openings.insert(game.position.moves());
        imbalance += std::abs(score_of(game.position));
        game.position.undo();
        game.position.play(random_move(game.position, seed));
        imbalance_by_chance += std::abs(score_of(game.position));
    }
    EXPECT_EQ(std::ssize(openings), games);
    EXPECT_LT(imbalance / games, search::score_unit / 5);
    EXPECT_LT(2 * imbalance, imbalance_by_chance);
}

TEST(OpeningBot, VariesItsTaraguchiOpeningsToo) {
    std::set<std::vector<Cell>> openings;
    for (int seed = 0; seed < 12; ++seed) {
        OpeningGame game(OpeningRule::Taraguchi10);
        while (!game.opening.is_over()) game.apply(action_of(Level::Max, game, seed, 3));
        openings.insert(game.position.moves());
    }
    EXPECT_GE(openings.size(), 10U);
}

TEST(OpeningBot, ProposesOnlyWhenTenFifthMovesAreGood) {
    const OpeningGame strong(OpeningRule::Taraguchi10, "h8 g7 i8 k11");
    const auto proposal = std::get<std::vector<Cell>>(action_of(Level::Max, strong));
    for (const Cell fifth : proposal) {
        Position position = strong.position;
        position.play(fifth);
        EXPECT_LT(score_of(position), 0) << to_string(fifth);
    }
    const OpeningGame weak(OpeningRule::Taraguchi10, "h8 i9 f6 j8");
    EXPECT_TRUE(std::holds_alternative<OpeningOption>(action_of(Level::Max, weak)));
}

TEST(OpeningBot, KeepsTheWorstOfTheProposals) {
    OpeningGame game(OpeningRule::Taraguchi10, "h8 g7 i8 k11");
    game.apply(parse_cells("g8 j8 h9 i9 h7 a15 i7 g9 j7 j9"));
    for (const Level level : {Level::Medium, Level::Hard, Level::Max}) {
        EXPECT_EQ(action_of(level, game), OpeningAction(cell("a15")));
    }
}

TEST(OpeningBot, StopsWhenTimeIsUp) {
    for (const OpeningGame& game :
         {OpeningGame(OpeningRule::Swap2, "h8 h9"), OpeningGame(OpeningRule::Swap2, "h8 h9 d4"),
          OpeningGame(OpeningRule::Taraguchi10, "h8 i9 f6 j8")}) {
        int asked = 0;
        Bot(1 << 20).act(game.position, game.opening, Level::Max, 1, [&] { return ++asked < 20 ? 0.0 : 1.0; });
        EXPECT_EQ(asked, 20);
    }
}

}  // namespace
}  // namespace inarow::test
