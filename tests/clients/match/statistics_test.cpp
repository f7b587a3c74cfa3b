#include "clients/match/statistics.hpp"

#include <cmath>
#include <random>

#include <gtest/gtest.h>

namespace inarow::match {
namespace {

/// Plays one game for a player of this expected score, with a fifth of the games drawn.
void add_random_game(Tally& tally, double score, std::mt19937& random) {
    const double roll = static_cast<double>(random()) / static_cast<double>(std::mt19937::max());
    ++(roll < 0.2 ? tally.draws : roll < score + 0.1 ? tally.wins : tally.losses);
}

TEST(Statistics, AgreeWithOtherTools) {
    // The Elo and its margin are fastchess's output, and the ratio for 0 against 20 Elo is c-gomoku-cli's.
    struct Case {
        Tally tally;
        double elo, margin, ratio;
    };
    for (const auto& [tally, elo, margin, ratio] : {
             Case{{60, 10, 30}, 107.54, 68.46, 1.926},
             Case{{412, 96, 492}, -27.85, 20.56, -6.967},
             Case{{7, 0, 3}, 147.19, 387.39, 0.254},
             Case{{120, 700, 80}, 15.45, 10.68, 3.688},
         }) {
        const auto [difference, low, high] = estimate_elo(tally);
        EXPECT_NEAR(difference.value(), elo, 0.005);
        EXPECT_NEAR((high.value() - low.value()) / 2, margin, 0.005);
        EXPECT_NEAR((Sprt{0, 20}.log_likelihood_ratio(tally)), ratio, 0.0005);
    }
    EXPECT_NEAR(Sprt::bound(), 2.944, 0.0005);
}

TEST(Elo, ACleanSweepGivesOneBound) {
    // Wilson's lower bound for n wins in n games is odds of n to 1.96 squared.
    const EloEstimate won = estimate_elo({.wins = 100});
    EXPECT_NEAR(won.low.value(), 566.2, 0.05);
    EXPECT_FALSE(won.difference || won.high);
    const EloEstimate lost = estimate_elo({.losses = 100});
    EXPECT_NEAR(lost.high.value(), -566.2, 0.05);
    EXPECT_FALSE(lost.difference || lost.low);
}

TEST(Elo, IsFiniteOrderedAndSymmetricForAnyCounts) {
    for (std::size_t wins = 0; wins < 30; ++wins) {
        for (std::size_t draws = 0; draws < 30; ++draws) {
            for (std::size_t losses = 0; losses < 30; ++losses) {
                if (wins + draws == 0 || losses + draws == 0) continue;
                const auto [difference, low, high] = estimate_elo({wins, draws, losses});
                ASSERT_TRUE(std::isfinite(low.value()) && std::isfinite(high.value()));
                ASSERT_TRUE(low < difference && difference < high);
                ASSERT_NEAR(*low, -estimate_elo({losses, draws, wins}).high.value(), 1e-6);
            }
        }
    }
}

TEST(Elo, TheIntervalHoldsTheTruthNineteenTimesInTwenty) {
    std::mt19937 random(1);
    const double truth = 400 * std::log10(0.6 / 0.4);
    int held = 0;
    for (int match = 0; match < 2000; ++match) {
        Tally tally;
        while (tally.games() < 200) add_random_game(tally, 0.6, random);
        const EloEstimate estimate = estimate_elo(tally);
        held += estimate.low < truth && truth < estimate.high ? 1 : 0;
    }
    EXPECT_NEAR(held, 1900, 35);
}

TEST(Sprt, ErrsAboutOnceInTwenty) {
    std::mt19937 random(2);
    const Sprt sprt{0, 400 * std::log10(0.55 / 0.45)};
    for (const auto& [score, truth] : {std::pair{0.5, Sprt::Answer::H0}, std::pair{0.55, Sprt::Answer::H1}}) {
        int wrong = 0;
        for (int match = 0; match < 500; ++match) {
            Tally tally;
            while (tally.games() % 2 == 1 || !sprt.answer(tally)) add_random_game(tally, score, random);
            wrong += sprt.answer(tally) != truth ? 1 : 0;
        }
        EXPECT_NEAR(wrong, 25, 15);
    }
}

TEST(Sprt, DecidesWhenAllResultsAreAlike) {
    const Sprt sprt{0, 20};
    EXPECT_EQ(sprt.answer({}), std::nullopt);
    EXPECT_EQ(sprt.answer({.wins = 6}), std::nullopt);
    EXPECT_EQ(sprt.answer({.wins = 20}), Sprt::Answer::H1);
    EXPECT_EQ(sprt.answer({.losses = 20}), Sprt::Answer::H0);
    EXPECT_EQ(sprt.answer({.draws = 100}), Sprt::Answer::H0);
}

}  // namespace
}  // namespace inarow::match
