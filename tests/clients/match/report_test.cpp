#include "clients/match/report.hpp"

#include <algorithm>

#include <gtest/gtest.h>

namespace inarow::match {
namespace {

Plan two_players() {
    return {.entrants = {{.name = "script:\"mine\""}, {.name = "bot:easy"}}, .games_per_pair = 6, .seed = 9};
}

/// The first player wins three games, two of them by forfeit.
Standings sweep(const Plan& plan) {
    Standings standings;
    standings.add({plan.pairing(3), {.ending = Conclusion{Side::X}}, {{Side::O, "crashed"}}});
    standings.add({plan.pairing(1), {.ending = Conclusion{Side::X}}});
    standings.add({plan.pairing(2), {.ending = Conclusion{Side::O}}, {{Side::X, "crashed"}}});
    return standings;
}

TEST(Report, Text) {
    EXPECT_EQ(text_report(two_players(), sweep(two_players())), R"(3 games of tictactoe, 3x3, seed 9

 #   Wins  Draws Losses   Score  Player
 1      3      0      0  100.0%  script:"mine"
 2      0      0      3    0.0%  bot:easy

Elo difference, script:"mine" over bot:easy: -42.9 or more (95% interval; it won every game)

bot:easy forfeited game 2 and 1 more: crashed
)");
}

TEST(Report, NamesTheLeaderFirstButNotInJson) {
    const Plan plan{.entrants = {{.name = "old"}, {.name = "new"}}, .games_per_pair = 4, .sprt = Sprt{0, 1}};
    Standings standings;
    for (std::size_t number = 1; number <= 4; ++number) {
        standings.add({plan.pairing(number), {.ending = Conclusion{number == 3 ? Side::O : Side::X}}});
    }
    const std::string text = text_report(plan, standings);
    EXPECT_NE(text.find(" 1      3      0      1   75.0%  new\n 2 "), std::string::npos) << text;
    EXPECT_NE(text.find("Elo difference, new over old: +190.8,"), std::string::npos) << text;
    EXPECT_TRUE(json_report(plan, standings).starts_with(R"({"games":4,"players":[{"name":"old","wins":1,)"));
}

TEST(Report, ARoundRobinIsSortedAndHasACrosstable) {
    const Plan plan{.entrants = {{.name = "ann"}, {.name = "bo"}, {.name = "bo"}}, .games_per_pair = 1};
    Standings standings;
    standings.add({plan.pairing(1), {.ending = Conclusion{}}, {{Side::X, "no file"}, {Side::O, "no module"}}});
    standings.add({plan.pairing(2), {.ending = Conclusion{Side::O}}});
    standings.add({plan.pairing(3), {.ending = Conclusion{}}});
    EXPECT_EQ(text_report(plan, standings), R"(3 games of tictactoe, 3x3, seed 0

 #   Wins  Draws Losses   Score  Player
 1      1      1      0   75.0%  bo
 2      0      1      1   25.0%  bo
 3      0      0      2    0.0%  ann

 #    1   2   3  Points against each
 1    x 0.5   1  bo
 2  0.5   x   0  bo
 3    0   0   x  ann

Elo difference, bo (#1) over bo (#2): +0.0, 95% interval -495.3 to +495.3
Elo difference, bo (#1) over ann: -233.8 or more (95% interval; it won every game)

bo (#2) forfeited game 1: no module
ann forfeited game 1: no file
)");
}

TEST(Report, FortyPlayersTakeTwoLinesEach) {
    const Plan plan{.entrants = std::vector<Entrant>(40), .games_per_pair = 1};
    Standings standings;
    for (std::size_t number = 1; number <= plan.game_count(); ++number) {
        standings.add({plan.pairing(number), {.ending = Conclusion{Side::O}}});
    }
    EXPECT_EQ(std::ranges::count(text_report(plan, standings), '\n'), 2 * 40 + 5);
}

TEST(Report, JsonHasNullWhereThereIsNoNumber) {
    const std::string json = json_report(two_players(), sweep(two_players()));
    EXPECT_TRUE(json.starts_with(R"({"games":3,"players":[{"name":"script:\"mine\"","wins":3,"draws":0,"losses":0,)"
                                 R"("score":1.0,"elo":null,"elo_low":-42.9,"elo_high":null},)"))
        << json;
    EXPECT_NE(json_report(two_players(), {}).find(R"("score":null,"elo":null,"elo_low":null)"), std::string::npos);
}

TEST(Report, WarnsOfRepeatedGames) {
    const Plan plan = two_players();
    Standings standings;
    for (std::size_t number = 1; number <= 6; ++number) {
        standings.add({plan.pairing(number), {.moves = {{1, 1}}, .ending = Conclusion{}}});
    }
    EXPECT_NE(text_report(plan, standings).find("4 of the games repeat"), std::string::npos);
}

TEST(Report, ProgressBarFitsItsWidth) {
    const Plan plan = two_players();
    EXPECT_EQ(progress_bar(plan, sweep(plan), 79), "[###############...............] 3/6  #1: +3 =0 -0  2 forfeited");
    EXPECT_EQ(progress_bar(plan, {}, 5), "[....");
}

}  // namespace
}  // namespace inarow::match
