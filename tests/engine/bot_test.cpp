#include "engine/bot.hpp"

#include <set>

#include "tests/engine/helpers.hpp"

namespace inarow::test {
namespace {

Position play_game(Bot& bot, const Rules& rules, BySide<Level> levels, std::uint64_t seed, int time) {
    Position position(rules);
    while (!position.outcome()) position.play(bot.choose(position, levels[position.turn()], seed, readings(time)));
    return position;
}

/// The first level's share of the points, with sides alternating.
double share(Level first, Level second, const Rules& rules, int games, int time = 1000) {
    Bot bot;
    double points = 0;
    for (int game = 0; game < games; ++game) {
        const Side side = both_sides[game % 2];
        BySide<Level> levels{second, second};
        levels[side] = first;
        const auto winner = play_game(bot, rules, levels, game, time).outcome()->winner;
        points += winner ? double(winner == side) : 0.5;
    }
    return points / games;
}

TEST(Bot, IsLegalAtEveryLevelOnAnyBoardWithLittleTime) {
    Bot bot(1 << 16);
    check_property(120, [&] {
        const Rules rules = any_rules(any_between(0, 3) == 0 ? max_board_side : 10);
        Prng prng(*rc::gen::arbitrary<std::uint64_t>());
        Position position = random_position(rules, any_between(0, rules.rows * rules.cols), prng);
        for (int i = 0; i < 10 && !position.outcome(); ++i) {
            const Level level = all_levels[prng.below(all_levels.size())];
            const Cell chosen = bot.choose(position, level, prng.next(), readings(1 + prng.below(6)));
            RC_ASSERT(position.legality(chosen) == Legality::Legal);
            position.play(chosen);
        }
    });
}

TEST(Bot, TakesAWinRatherThanBlockOne) {
    Bot bot;
    for (const Variant variant : {Variant::Freestyle, Variant::Standard, Variant::Renju, Variant::Caro}) {
        const Position position = with_stones(variant, "a1 b1 c1 d1", "e5 f5 g5 h5");
        for (const Level level : {Level::Easy, Level::Medium, Level::Hard, Level::Max}) {
            EXPECT_EQ(bot.choose(position, level, 1, readings(1)), cell("e1"));
        }
    }
}

TEST(Bot, NeverBlocksOnAForbiddenCell) {
    const Position position = with_stones(Variant::Renju, "f8 g8 h6 h7 m3", "i7 j6 k5 l4");
    Bot bot;
    for (const Level level : all_levels) {
        EXPECT_EQ(position.legality(bot.choose(position, level, 1, readings(5))), Legality::Legal);
    }
}

TEST(Bot, EasyUsuallyBlocksAWin) {
    const Position position = with_stones(Variant::Freestyle, "h8", "a1 b1 c1 d1");
    Bot bot;
    int blocks = 0;
    for (int seed = 0; seed < 200; ++seed)
        blocks += int{bot.choose(position, Level::Easy, seed, readings(1)) == cell("e1")};
    EXPECT_GT(blocks, 150);
    EXPECT_LT(blocks, 195);
}

TEST(Bot, TheSeedDecidesTheGame) {
    for (const Level level : all_levels) {
        std::set<std::vector<Cell>> games;
        Bot used;
        for (int seed = 0; seed < 4; ++seed) {
            Bot fresh;
            const BySide<Level> levels{Level::Medium, level};
            const auto moves = play_game(fresh, default_rules(Variant::Gomoku), levels, seed, 4).moves();
            games.insert(moves);
            if (level == Level::Max) continue;
            EXPECT_EQ(play_game(used, default_rules(Variant::Gomoku), levels, seed, 4).moves(), moves);
        }
        EXPECT_EQ(games.size(), 4U);
    }
}

TEST(Bot, StopsWhenTimeIsUpAndHardStopsByItself) {
    const Position position = position_after(default_rules(Variant::Freestyle), parse_cells("h8 i9"));
    Bot bot;
    const auto most_readings = [&](Level level, int time_is_up) {
        // One move in three, hard stops early. So this goes on to the first seed with which it does not.
        int most = 0;
        for (int seed = 0; seed < 4 && most < 20; ++seed) {
            int asked = 0;
            bot.choose(position, level, seed, [&] { return ++asked < time_is_up ? 0.0 : 1.0; });
            most = std::max(most, asked);
        }
        return most;
    };
    EXPECT_EQ(most_readings(Level::Max, 20), 20);
    EXPECT_EQ(most_readings(Level::Hard, 20), 20);
    const int unhurried = most_readings(Level::Hard, 1000);
    EXPECT_GT(unhurried, 500);
    EXPECT_LT(unhurried, 1000);
}

TEST(Ladder, EachLevelBeatsTheOneBelow) {
    const Rules gomoku = default_rules(Variant::Gomoku);
    EXPECT_GE(share(Level::Easy, Level::Random, gomoku, 60), 0.95);
    EXPECT_GE(share(Level::Medium, Level::Easy, gomoku, 30), 0.8);
    EXPECT_GE(share(Level::Hard, Level::Medium, default_rules(Variant::Freestyle), 10, 15), 0.8);
}

TEST(Ladder, EasyCanBeBeatenAtTicTacToe) {
    EXPECT_GT(share(Level::Hard, Level::Easy, {}, 40), 0.6);
}

TEST(Ladder, BotsBuildLongLinesToo) {
    for (const Level level : {Level::Easy, Level::Medium, Level::Max}) {
        EXPECT_GE(share(level, Level::Random, {Variant::Gomoku, 20, 20, 10}, 4, 5), 0.85);
    }
}

}  // namespace
}  // namespace inarow::test
