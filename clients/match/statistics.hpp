// Estimates strength from a run of results. Games count as independent, and Elo is logistic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace inarow::match {

struct Tally {
    std::size_t wins = 0;
    std::size_t draws = 0;
    std::size_t losses = 0;

    [[nodiscard]] std::size_t games() const { return wins + draws + losses; }
    [[nodiscard]] double points() const { return static_cast<double>(2 * wins + draws) / 2; }
    /// Returns a score from 0 to 1. There must be a game.
    [[nodiscard]] double score() const { return points() / static_cast<double>(games()); }
    bool operator==(const Tally&) const = default;
};

/// Holds a difference in Elo and its 95% interval. A clean sweep gives only the bound nearer to zero, and no games
/// nothing.
struct EloEstimate {
    std::optional<double> difference;
    std::optional<double> low;
    std::optional<double> high;
};

EloEstimate estimate_elo(const Tally& tally);

/// Tests sequentially "the difference is elo0" (H0) against "it is elo1" (H1), with 5% errors of both kinds.
struct Sprt {
    enum class Answer : std::uint8_t { H0, H1 };

    double elo0 = 0;
    double elo1 = 0;

    /// Returns the log-likelihood ratio at which H1 is accepted. H0 is accepted at its negative.
    static double bound();
    [[nodiscard]] double log_likelihood_ratio(const Tally& tally) const;
    [[nodiscard]] std::optional<Answer> answer(const Tally& tally) const;
};

}  // namespace inarow::match
