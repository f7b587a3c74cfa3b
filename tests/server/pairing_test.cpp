#include "server/lobby/pairing.hpp"

#include <gtest/gtest.h>

namespace inarow::test::pairing_test {
namespace {

using namespace lobby;
using namespace std::chrono_literals;

constexpr WallTime start{1000h};

Wait stranger(int player, std::string address, int rating = 0, WallTime since = start) {
    return {.who = {.player = static_cast<PlayerId>(player)},
            .ticket = {.address = std::move(address), .rating = rating, .since = since}};
}

TEST(Pairing, TheWindowGrowsWithTheWaitUntilItTakesAnyone) {
    EXPECT_EQ(rating_window(0s), 100);
    EXPECT_EQ(rating_window(4s), 300);
    EXPECT_GT(rating_window(1min), 3000);
    EXPECT_GT(rating_window(24h * 365 * 100), 3000);
    EXPECT_EQ(rating_window(-1h), 100);
}

TEST(Pairing, TheNearestRatingIsChosenAndThenTheFirst) {
    const std::vector queue{stranger(1, "a", 1590), stranger(2, "a", 1460), stranger(3, "a", 1540)};
    EXPECT_EQ(choose_opponent(stranger(9, "a", 1500), queue, {}, start), &queue[1]);
    EXPECT_EQ(choose_opponent(stranger(9, "a", 1690), queue, {}, start), queue.data());
    EXPECT_EQ(choose_opponent(stranger(9, "a", 1691), queue, {}, start), nullptr);
}

TEST(Pairing, FarRatingsMeetOnceEitherHasWaitedLongEnough) {
    const std::vector queue{stranger(1, "a", 1800)};
    const Wait later = stranger(2, "b", 1500, start + 3s);
    EXPECT_EQ(choose_opponent(later, queue, {}, start + 3999ms), nullptr);
    EXPECT_EQ(choose_opponent(later, queue, {}, start + 4s), queue.data());
    EXPECT_EQ(choose_opponent(queue[0], {&later, 1}, {}, start + 4s), &later);
}

TEST(Pairing, NobodyMeetsThemselves) {
    const std::vector queue{stranger(1, "a"), stranger(1, "b"), stranger(2, "c")};
    EXPECT_EQ(choose_opponent(stranger(1, "d"), queue, {}, start + 1h), &queue[2]);
    EXPECT_EQ(choose_opponent(stranger(1, "d"), std::span(queue).first(2), {}, start + 1h), nullptr);
}

TEST(Pairing, AnAddressThatHasSpentItsAllowanceMeetsOnlyItself) {
    const std::vector queue{stranger(1, "busy")};
    const Wait newcomer = stranger(2, "new");
    EXPECT_EQ(choose_opponent(newcomer, queue, {{"busy", 40s}}, start), queue.data());
    const Debts spent{{"busy", 40001ms}};
    EXPECT_EQ(choose_opponent(newcomer, queue, spent, start), nullptr);
    EXPECT_EQ(choose_opponent(queue[0], {&newcomer, 1}, spent, start), nullptr);
    EXPECT_EQ(choose_opponent(stranger(3, "busy"), queue, spent, start), queue.data());
}

TEST(Pairing, TheAddressThatOwesLessIsPreferred) {
    const std::vector queue{stranger(1, "busy"), stranger(2, "calm")};
    EXPECT_EQ(choose_opponent(stranger(3, "new"), queue, {{"busy", 1s}}, start), &queue[1]);
}

TEST(Pairing, OnlyTheBusierAddressPays) {
    const Ticket a{.address = "a"}, b{.address = "b"};
    EXPECT_EQ(debts_after_meeting(a, b, {}), (Debts{{"a", 10s}, {"b", 10s}}));
    EXPECT_EQ(debts_after_meeting(a, b, {{"a", 3s}, {"b", 5s}}), (Debts{{"b", 15s}}));
    EXPECT_EQ(debts_after_meeting(a, a, {}), Debts{});
}

TEST(Pairing, PlayingGamesOutSparesTheAllowanceOnlyIfBothHave) {
    const Ticket a{.address = "a", .has_played_out = true}, b{.address = "b", .has_played_out = true};
    EXPECT_EQ(debts_after_meeting(a, b, {}), Debts{});
    EXPECT_EQ(debts_after_meeting(a, {.address = "new"}, {{"a", 1s}}), (Debts{{"a", 11s}}));
}

}  // namespace
}  // namespace inarow::test::pairing_test
