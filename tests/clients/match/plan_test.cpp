#include "clients/match/plan.hpp"

#include <map>

#include <gtest/gtest.h>

#include "clients/match/engine_process.hpp"
#include "clients/match/errors.hpp"

namespace inarow::match {
namespace {

using namespace std::chrono_literals;

TEST(Schedule, PlaysEachOpeningFromBothSidesInTurn) {
    const Plan plan{.entrants = std::vector<Entrant>(2), .openings = {{{0, 0}}, {{1, 1}}}, .games_per_pair = 5};
    std::string schedule;
    for (std::size_t number = 1; number <= plan.game_count(); ++number) {
        const Pairing pairing = plan.pairing(number);
        schedule += std::to_string(pairing.entrants.x) + to_string(pairing.opening.at(0)) + " ";
    }
    EXPECT_EQ(schedule, "0a1 1a1 0b2 1b2 0a1 ");
}

TEST(Schedule, GivesEveryPairItsGames) {
    for (std::size_t entrants = 2; entrants <= 6; ++entrants) {
        for (std::size_t games = 1; games <= 5; ++games) {
            const Plan plan{.entrants = std::vector<Entrant>(entrants), .games_per_pair = games};
            std::map<std::pair<std::size_t, std::size_t>, std::size_t> met;
            for (std::size_t number = 1; number <= plan.game_count(); ++number) {
                const auto [x, o] = plan.pairing(number).entrants;
                ++met[{x, o}];
            }
            EXPECT_EQ(plan.game_count(), games * entrants * (entrants - 1) / 2);
            for (std::size_t first = 0; first < entrants; ++first) {
                for (std::size_t second = first + 1; second < entrants; ++second) {
                    EXPECT_EQ((met[{first, second}]), (games + 1) / 2);
                    EXPECT_EQ((met[{second, first}]), games / 2);
                }
            }
        }
    }
}

TEST(Timing, ABotKeepsWithinBothLimits) {
    EXPECT_EQ((Timing{.move = 300ms}.thinking_time({})), 300ms);
    EXPECT_EQ((Timing{.clock = TimeControl{60s, 0s}}.thinking_time(20s)), 1s);
    EXPECT_EQ((Timing{.clock = TimeControl{60s, 0s}, .move = 300ms}.thinking_time(20s)), 300ms);
    EXPECT_EQ((Timing{.clock = TimeControl{1s, 60s}}.thinking_time(1s)), 500ms);
}

TEST(Entrant, IsReadAsTyped) {
    EXPECT_EQ(parse_entrant("Bot: HARD").level, Level::Hard);
    EXPECT_EQ(parse_entrant("engine:sh -c 'a b' \"c\"").command, (Command{"sh", "-c", "a b", "c"}));
    for (const std::string shell : {"cd x && ./y", "A=1 cat", "echo $INAROW_ROOM", "exec cat"}) {
        EXPECT_EQ(parse_entrant("script:" + shell).command, (Command{"/bin/sh", "-c", shell}));
    }
    for (const char* bad : {"hard", "bot:best", "ann=hard", " =bot:easy"}) {
        EXPECT_THROW(parse_entrant(bad), UsageError) << bad;
    }
    for (const char* broken : {"engine:", "engine:/no/such", "script:sh /no/such.sh", "script:sh 'a"}) {
        EXPECT_TRUE(parse_entrant(broken).problem) << broken;
    }
}

TEST(Entrant, MayHaveAName) {
    const Entrant named = parse_entrant(" Zoë: 2 = script:env A=1 cat");
    EXPECT_EQ(named.name, "Zoë: 2");
    EXPECT_EQ(named.command, (Command{"env", "A=1", "cat"}));
    EXPECT_EQ(parse_entrant("script:env A=bot:easy").name, "script:env A=bot:easy");
    EXPECT_EQ(parse_entrant("bot=bot:easy").name, "bot");
}

TEST(EngineMove, IsColumnThenRow) {
    EXPECT_EQ(parse_engine_move("3,11"), (Cell{.row = 11, .col = 3}));
    EXPECT_EQ(parse_engine_move(" -1 , 2 "), (Cell{.row = 2, .col = -1}));
    for (const char* bad : {"", "OK", "3", "3 4", "3,4,1", "3,4 nodes", "99999999999,1"}) {
        EXPECT_EQ(parse_engine_move(bad), std::nullopt) << bad;
    }
}

}  // namespace
}  // namespace inarow::match
