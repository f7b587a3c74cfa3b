// The three systems of pairing, on seeded random fields.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <set>

#include <gtest/gtest.h>

#include "engine/prng.hpp"
#include "server/tournaments/pairing/ladder.hpp"
#include "server/tournaments/pairing/round_robin.hpp"
#include "server/tournaments/pairing/swiss.hpp"

namespace inarow::tournaments {
namespace {

using namespace std::chrono_literals;
using Field = std::vector<SwissPlayer>;
/// Second byes, repeats, places between the bye and the foot, squared gaps in score, and lopsided first moves.
using Faults = std::array<std::int64_t, 5>;

Faults faults_of(const Field& field, const std::vector<Board>& boards) {
    Faults faults{};
    for (const Board& board : boards) {
        const SwissPlayer& first = field[board.first];
        if (!board.second) {
            faults[0] += first.has_had_bye ? 1 : 0;
            faults[2] += static_cast<std::int64_t>(field.size() - 1 - board.first);
            continue;
        }
        const SwissPlayer& second = field[*board.second];
        faults[1] += std::ranges::count(first.opponents, *board.second);
        faults[3] += (first.score - second.score).quarters * (first.score - second.score).quarters;
        for (const FirstMoves moves : {first.first_moves.after(true), second.first_moves.after(false)})
            faults[4] += std::abs(moves.balance) >= 3 || std::abs(moves.streak) >= 3 ? 1 : 0;
    }
    return faults;
}

/// Tries every way to pair those who are `left`, with either to begin.
Faults fewest_faults(const Field& field, std::vector<std::size_t> left) {
    if (left.empty()) return {};
    const bool needs_bye = left.size() % 2 == 1;
    const std::size_t one = left.back();
    if (!needs_bye) left.pop_back();
    Faults fewest{INT64_MAX};
    for (const std::size_t other : left) {
        std::vector<std::size_t> rest = left;
        std::erase(rest, other);
        Faults faults = needs_bye ? faults_of(field, {{other}})
                                  : std::min(faults_of(field, {{one, other}}), faults_of(field, {{other, one}}));
        std::ranges::transform(faults, fewest_faults(field, rest), faults.begin(), std::plus());
        fewest = std::min(fewest, faults);
    }
    return fewest;
}

std::vector<std::size_t> everyone(std::size_t count) {
    std::vector<std::size_t> all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

std::vector<std::size_t> seated_in(const std::vector<Board>& boards) {
    std::vector<std::size_t> seated;
    for (const Board& board : boards) {
        seated.push_back(board.first);
        if (board.second) seated.push_back(*board.second);
    }
    std::ranges::sort(seated);
    return seated;
}

/// Gives the field after random results, in its new order.
Field after_round(Field field, const std::vector<Board>& boards, Prng& prng) {
    for (const Board& board : boards) {
        SwissPlayer& first = field[board.first];
        const Points points = board.second ? prng.below(3) * half_point : one_point;
        first.score += points;
        first.has_had_bye = first.has_had_bye || !board.second;
        if (!board.second) continue;
        SwissPlayer& second = field[*board.second];
        second.score += one_point - points;
        first.first_moves = first.first_moves.after(true);
        second.first_moves = second.first_moves.after(false);
        first.opponents.push_back(*board.second);
        second.opponents.push_back(board.first);
    }
    std::vector<std::size_t> order = everyone(field.size());
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return field[index].score; });
    Field sorted;
    for (const std::size_t index : order) {
        for (std::size_t& opponent : sorted.emplace_back(field[index]).opponents)
            opponent = static_cast<std::size_t>(std::ranges::find(order, opponent) - order.begin());
    }
    return sorted;
}

TEST(Swiss, NoPairingOfASmallFieldIsBetter) {
    Faults met{};
    for (std::uint64_t seed = 0; seed < 28; ++seed) {
        Prng prng(seed);
        Field field(2 + (seed % 7));
        // Two rounds too many force repeats and second byes.
        for (std::size_t round = 0; round <= field.size(); ++round) {
            const std::vector<Board> boards = pair_swiss(field, prng.next());
            ASSERT_EQ(seated_in(boards), everyone(field.size()));
            const Faults faults = faults_of(field, boards);
            ASSERT_EQ(faults, fewest_faults(field, everyone(field.size()))) << "seed " << seed << ", round " << round;
            std::ranges::transform(met, faults, met.begin(), std::plus());
            field = after_round(field, boards, prng);
        }
    }
    EXPECT_EQ(std::ranges::count(met, 0), 0) << "some aim was never put to the test";
}

TEST(Swiss, ALargeFieldHasNoRepeatAndScoresAsNearAsTheyCanBe) {
    Prng prng(1);
    Field field(141);
    for (int round = 0; round < 4; ++round) {
        const std::vector<Board> boards = pair_swiss(field, prng.next());
        ASSERT_EQ(seated_in(boards), everyone(field.size()));
        // Neighbours in the standings are the nearest that any pairing could be.
        std::vector<std::size_t> order = everyone(field.size());
        std::erase(order, boards.back().first);
        std::vector<Board> neighbours;
        for (std::size_t i = 0; i < order.size(); i += 2) neighbours.push_back({order[i], order[i + 1]});
        const Faults faults = faults_of(field, boards);
        EXPECT_EQ(faults, (Faults{0, 0, faults[2], faults_of(field, neighbours)[3], 0}));
        field = after_round(field, boards, prng);
    }
}

TEST(Swiss, WhoeverIsDueToBeginDoesAndTheLotsFollowTheSeed) {
    const Field field{{.first_moves = {0, 1}}, {.first_moves = {0, -1}}};
    for (const std::uint64_t seed : {1, 2, 3}) EXPECT_EQ(pair_swiss(field, seed), (std::vector<Board>{{1, 0}}));
    EXPECT_EQ(pair_swiss(Field(12), 1), pair_swiss(Field(12), 1));
    EXPECT_NE(pair_swiss(Field(12), 1), pair_swiss(Field(12), 2));
}

TEST(RoundRobin, EachTwoMeetOnceAndEveryoneBeginsHalfTheirGames) {
    for (const std::size_t count : {2, 3, 4, 5, 6, 7, 8, 9, 10, 39, 100}) {
        std::set<std::pair<std::size_t, std::size_t>> met;
        std::vector<int> balance(count);
        for (int round = 1; round <= round_robin_rounds(static_cast<int>(count)); ++round) {
            const std::vector<Board> boards = pair_round_robin(count, round);
            ASSERT_EQ(seated_in(boards), everyone(count));
            for (const Board& board : boards) {
                ASSERT_TRUE(met.insert(std::minmax({board.first, board.second.value_or(board.first)})).second);
                if (!board.second) continue;
                ++balance[board.first];
                --balance[*board.second];
            }
        }
        EXPECT_EQ(met.size(), (count * (count - 1) / 2) + (count % 2 * count));
        for (const int lead : balance) EXPECT_LE(std::abs(lead), 1) << count;
    }
}

constexpr WallTime noon(1000h);

LadderPlayer rated(std::uint64_t id, double rating, std::vector<PlayerId> recent = {}) {
    return {.id = PlayerId{id}, .rating = rating, .free_since = noon, .recent_opponents = std::move(recent)};
}

TEST(Ladder, PrefersNearRatingsAndThenFreshOpponents) {
    std::vector players{rated(0, 1500), rated(1, 2000), rated(2, 1550), rated(3, 1900)};
    EXPECT_EQ(pair_ladder(players, false, noon), (std::vector<Board>{{0, 2}, {1, 3}}));
    players[0].recent_opponents = {PlayerId{9}, PlayerId{2}};
    players[0].first_move_balance = 1;
    EXPECT_EQ(pair_ladder(players, false, noon), (std::vector<Board>{{3, 0}, {1, 2}}));
}

TEST(Ladder, TwoWhoHaveJustMetWaitAWhileIfOthersMayComeFree) {
    const std::vector players{rated(0, 1500, {PlayerId{1}}), rated(1, 1500, {PlayerId{0}})};
    EXPECT_EQ(pair_ladder(players, true, noon + ladder_patience - 1ms).size(), 0U);
    EXPECT_EQ(pair_ladder(players, true, noon + ladder_patience).size(), 1U);
    EXPECT_EQ(pair_ladder(players, false, noon).size(), 1U);
}

TEST(Ladder, LeavesOutAtMostOnePersonAndNeverPairsTwoBots) {
    Prng prng(1);
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<LadderPlayer> players;
        for (std::uint64_t id = prng.below(9); id > 0; --id) {
            players.push_back(rated(id, 1000 + prng.below(1000), {PlayerId{prng.below(9U)}}));
            players.back().is_built_in = prng.below(3) == 0;
            players.back().free_since -= Millis(prng.below(100));
        }
        const std::vector<Board> boards = pair_ladder(players, true, noon + ladder_patience);
        const std::vector<std::size_t> seated = seated_in(boards);
        EXPECT_EQ(std::ranges::adjacent_find(seated), seated.end());
        for (const Board& board : boards)
            EXPECT_FALSE(players[board.first].is_built_in && players[*board.second].is_built_in);
        const auto is_left_out = [&](std::size_t index) {
            return !players[index].is_built_in && !std::ranges::binary_search(seated, index);
        };
        if (std::ranges::any_of(everyone(players.size()), is_left_out)) {
            EXPECT_EQ(seated.size() + 1, players.size());
        }
    }
}

}  // namespace
}  // namespace inarow::tournaments
