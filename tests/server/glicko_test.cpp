#include "server/ratings/glicko.hpp"

#include <array>
#include <cmath>
#include <random>

#include <gtest/gtest.h>

namespace inarow::ratings {
namespace {

Glicko after_game(const Glicko& player, const Glicko& opponent, double score) {
    const Outcome outcome{opponent, score};
    return rate(player, {&outcome, 1});
}

TEST(Glicko, ReproducesGlickmansExample) {
    const std::array<Outcome, 3> period{{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}};
    const Glicko after = rate({1500, 200, 0.06}, period);
    EXPECT_NEAR(after.rating, 1464.06, 0.02);
    EXPECT_NEAR(after.deviation, 151.52, 0.01);
    EXPECT_NEAR(after.volatility, 0.05999, 0.00001);
}

TEST(Glicko, TwoNewPlayersEndAt1662And1338OrStayLevel) {
    EXPECT_EQ(std::lround(after_game({}, {}, 1).rating), 1662);
    EXPECT_EQ(std::lround(after_game({}, {}, 0).rating), 1338);
    EXPECT_DOUBLE_EQ(after_game({}, {}, 0.5).rating, 1500);
}

TEST(Glicko, IdlingAddsOnePeriodForEveryFiveDays) {
    using std::chrono::days;
    const Glicko settled{1700, 60, 0.06};
    EXPECT_EQ(after_idling(settled, days(4)), settled);
    EXPECT_EQ(after_idling(settled, days(-30)), settled);
    EXPECT_NEAR(after_idling(settled, days(10)).deviation, std::hypot(60, std::sqrt(2) * 0.06 * 173.7178), 1e-9);
    EXPECT_EQ(after_idling(settled, days(36500)).deviation, 350);

    const auto time = time_until_provisional(settled);
    EXPECT_FALSE(after_idling(settled, time - std::chrono::milliseconds(1)).is_provisional());
    EXPECT_TRUE(after_idling(settled, time).is_provisional());
}

TEST(Glicko, AWinNeverCostsAndTheDeviationStaysInItsBounds) {
    std::mt19937 random(1);
    const auto any = [&] {
        using Range = std::uniform_real_distribution<double>;
        return Glicko{Range(-1000, 5000)(random), Range(45, 350)(random), Range(0.001, 0.2)(random)};
    };
    for (int game = 0; game < 2000; ++game) {
        const Glicko player = any();
        const Glicko opponent = any();
        const Glicko winner = after_game(player, opponent, 1);
        const Glicko loser = after_game(player, opponent, 0);
        ASSERT_GE(winner.rating, player.rating);
        ASSERT_LE(loser.rating, player.rating);
        for (const Glicko& after : {winner, loser}) ASSERT_TRUE(after.deviation >= 45 && after.deviation <= 350);
    }
}

}  // namespace
}  // namespace inarow::ratings
