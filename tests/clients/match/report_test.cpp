#include "clients/match/report.hpp"

#include <gtest/gtest.h>

namespace inarow::match {
namespace {

Plan two_players() {
    return {.entrants = {{.name = "script:\"mine\""}, {.name = "bot:easy"}}, .games_per_pair = 6, .seed = 9};
}

/// The first player wins three games, two of them by forfeit.
Standings sweep(const Plan& plan) {
    Standings standings;
    standings.add({plan.pairing(3), {.ending = Conclusion{Side::X}}, Forfeit{Side::O, "crashed"}});
    standings.add({plan.pairing(1), {.ending = Conclusion{Side::X}}});
    standings.add({plan.pairing(2), {.ending = Conclusion{Side::O}}, Forfeit{Side::X, "crashed"}});
    return standings;
}

TEST(Report, Text) {
    EXPECT_EQ(text_report(two_players(), sweep(two_players())), R"(3 games of tictactoe, 3x3, seed 9

 #   Wins  Draws Losses   Score  Player
 1      3      0      0  100.0%  script:"mine"
 2      0      0      3    0.0%  bot:easy

Elo difference, #1 over #2: -42.9 or more (95% interval; it won every game)

#2 forfeited game 2 and 1 more: crashed
)");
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
