// The standings come from the crosstable. Here they are worked out again, game by game.
#include "server/tournaments/standings.hpp"

#include <gtest/gtest.h>

#include "engine/prng.hpp"

namespace inarow::tournaments {
namespace {

/// Each result is first entered wrongly, and then corrected.
Contest random_contest(PairingSystem system, Prng& prng) {
    constexpr std::array<BySeat<Points>, 4> results{
        {{one_point, no_points}, {no_points, one_point}, {half_point, half_point}, {}}};
    Contest contest{{.system = system}};
    const int count = 1 + prng.below(7);
    for (int number = 0; number < count; ++number) {
        Entrant entrant{static_cast<PlayerId>(100 - number), number};
        if (system == PairingSystem::Ladder)
            entrant.ladder.emplace().set({-50.0 + prng.below(2000), 45.0 + prng.below(300)});
        contest.entrants[entrant.player] = entrant;
    }
    for (int number = prng.below(20); number > 0; --number) {
        const auto anyone = [&] { return static_cast<PlayerId>(100 - prng.below(count)); };
        Pairing pairing{.players = {anyone(), anyone()}, .points = results[prng.below(4U)]};
        Meeting& meeting = contest.meetings[opponents_in(pairing)];
        meeting.count(pairing);
        meeting.count(pairing, -1);
        pairing.points = results[pairing.is_bye() ? 0 : prng.below(4U)];
        pairing.is_void = pairing.points == BySeat<Points>{} && prng.below(2) == 0;
        meeting.count(pairing);
        contest.pairings[number] = pairing;
    }
    return contest;
}

double score_of(const Contest& contest, PlayerId player) {
    double score = 0;
    for (const auto& [number, pairing] : contest.pairings) {
        for (const Seat seat : both_seats)
            score += pairing.players[seat] == player ? (*pairing.points)[seat].number() : 0;
    }
    return score;
}

/// Checks the line's figures, and gives what it is ranked by.
std::vector<double> check_line(const Contest& contest, const message::Standing& line) {
    std::map<double, int> results;
    std::multiset<double> opponents;
    double buchholz = 0;
    double berger = 0;
    for (const auto& [number, pairing] : contest.pairings) {
        for (const Seat seat : both_seats) {
            if (pairing.players[seat] != line.player.id || pairing.is_bye()) continue;
            const double theirs = score_of(contest, pairing.players[other(seat)]);
            opponents.insert(theirs);
            buchholz += theirs;
            berger += theirs * (*pairing.points)[seat].number();
            if (!pairing.is_void) ++results[(*pairing.points)[seat].number()];
        }
    }
    const double score = score_of(contest, line.player.id);
    EXPECT_EQ((std::array{line.score.number(), line.buchholz.number(), line.berger.number()}),
              (std::array{score, buchholz, berger}));
    EXPECT_EQ((std::array{line.wins, line.draws, line.losses}), (std::array{results[1], results[0.5], results[0]}));

    const Entrant& entrant = contest.entrants.at(line.player.id);
    const auto earliness = static_cast<double>(-entrant.number);
    if (entrant.ladder) return {entrant.ladder->glicko().rating - (2 * entrant.ladder->glicko().deviation)};
    if (contest.tournament.system == PairingSystem::RoundRobin) return {score, berger, 1.0 * line.wins, earliness};
    return {score, buchholz - (opponents.empty() ? 0 : *opponents.begin()), buchholz, berger, earliness};
}

TEST(Standings, AddUpAndAreInTheSystemsOrder) {
    Prng prng(1);
    for (int trial = 0; trial < 300; ++trial) {
        SCOPED_TRACE(trial);
        const Contest contest = random_contest(static_cast<PairingSystem>(trial % 3), prng);
        std::vector<std::vector<double>> merits;
        for (const message::Standing& line : standings_of(contest)) {
            merits.push_back(check_line(contest, line));
            EXPECT_EQ(line.rank, std::ssize(merits));
        }
        EXPECT_EQ(merits.size(), contest.entrants.size());
        EXPECT_TRUE(std::ranges::is_sorted(merits, std::greater()));
    }
}

TEST(Standings, HoldAWeekOfQuickBots) {
    Contest contest{{.system = PairingSystem::RoundRobin}};
    const BySeat<PlayerId> both{PlayerId{1}, PlayerId{2}};
    for (const Seat seat : both_seats) contest.entrants[both[seat]] = {both[seat]};
    const Pairing drawn{.players = both, .points = {{half_point, half_point}}};
    contest.meetings[opponents_in(drawn)].count(drawn, 10'000'000);
    EXPECT_EQ(standings_of(contest).front().buchholz.number(), 5e13);
}

TEST(Entries, CloseHalfWayThroughASwissOrWhenItIsFull) {
    const auto is_closed = [](int rounds, int round, int entered) {
        return Tournament{.rounds_asked = rounds, .state = TournamentState::Running, .round = round, .entered = entered}
            .why_closed()
            .has_value();
    };
    EXPECT_FALSE(is_closed(4, 2, 999));
    EXPECT_TRUE(is_closed(4, 2, 1000));
    EXPECT_TRUE(is_closed(5, 3, 10));
    EXPECT_TRUE(is_closed(30, 2, 4));
}

}  // namespace
}  // namespace inarow::tournaments
