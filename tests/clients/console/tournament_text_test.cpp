#include "clients/console/tournament_text.hpp"

#include <gtest/gtest.h>

namespace inarow::console {
namespace {

constexpr PlayerId ann{1};
constexpr PlayerId bo{2};
constexpr PlayerId cy{3};

/// Ann and Bo are playing, and Cy has a bye.
message::Tournament second_round() {
    return {.summary = {.state = TournamentState::Running,
                        .organizer = {.name = "Di"},
                        .round = 2,
                        .rounds = 5,
                        .entered = 3,
                        .break_time = Millis{30'000}},
            .standings = {{.rank = 1, .player = {ann, "Ann"}, .score = {6}, .wins = 1, .draws = 1, .buchholz = {10}},
                          {.rank = 2, .player = {bo, "Bo\x1B[2J"}, .score = one_point, .wins = 1},
                          {.rank = 3, .player = {cy, "Cy"}, .losses = 12}},
            .pairings = {{2, ann, bo, GameId{1}}, {2, cy, {}, {}, std::vector{one_point, no_points}}}};
}

TEST(TournamentText, SaysWhatEachEntrantWaitsFor) {
    auto tournament = second_round();
    EXPECT_EQ(describe_wait(tournament, bo), "");
    EXPECT_EQ(describe_wait(tournament, cy), "You have a bye in round 2. Waiting for the other games of round 2.");
    EXPECT_EQ(describe_wait(tournament, PlayerId{4}), "Waiting for the next round.");
    tournament.pairings[0].points = {one_point, no_points};
    EXPECT_EQ(describe_wait(tournament, bo), "Waiting for the other games of round 2.");
    tournament.summary.next_round_at = parse_rfc3339("2026-03-01T19:30:00Z");
    EXPECT_EQ(describe_wait(tournament, bo), "Round 3 starts after a break of 30 s.");
    EXPECT_EQ(describe_wait(tournament, cy), "You have a bye in round 2. Round 3 starts after a break of 30 s.");
    tournament.summary.break_time = Millis{0};
    EXPECT_EQ(describe_wait(tournament, bo), "Waiting for the next round.");
    tournament.summary.system = PairingSystem::Ladder;
    EXPECT_EQ(describe_wait(tournament, bo), "Waiting for an opponent to be free.");
    tournament.summary.state = TournamentState::Paused;
    EXPECT_EQ(describe_wait(tournament, bo), "The tournament is paused. Waiting for it to go on.");
    tournament.summary.state = TournamentState::Open;
    EXPECT_EQ(describe_wait(tournament, bo), "Waiting for Di to start the tournament.");
    tournament.summary.starts_at = tournament.summary.next_round_at;
    EXPECT_EQ(describe_wait(tournament, bo), "Waiting for the start, at 2026-03-01 19:30 UTC.");
    tournament.standings[1].status = EntrantStatus::Absent;
    EXPECT_TRUE(describe_wait(tournament, bo).starts_with("You missed the start of a game"));
    tournament.summary.state = TournamentState::Finished;
    EXPECT_EQ(describe_wait(tournament, bo), "");
}

TEST(TournamentText, GivesTheStandingAndTheTable) {
    const auto tournament = second_round();
    EXPECT_EQ(describe_standing(tournament, ann), "Round 2 of 5. You are number 1 of 3, with a score of 1.5.");
    EXPECT_EQ(describe_standing(tournament, PlayerId{4}), "");
    EXPECT_EQ(draw_standings(tournament, bo),
              " rank   score  won drawn lost  Buchholz  player\n"
              "    1     1.5    1     1    0       2.5  Ann\n"
              ">   2       1    1     0    0         0  Bo\uFFFD[2J\n"
              "    3       0    0     0   12         0  Cy");
}

}  // namespace
}  // namespace inarow::console
