#include "clients/match/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace inarow::match {
namespace {

constexpr double z_95 = 1.959963984540054;

double expected_score(double elo) {
    return 1 / (1 + std::pow(10, -elo / 400));
}

double elo_of(double score) {
    return 400 * std::log10(score / (1 - score));
}

bool all_alike(const Tally& tally) {
    return std::max({tally.wins, tally.draws, tally.losses}) == tally.games();
}

double variance_of_score(const Tally& tally) {
    const auto games = static_cast<double>(tally.games());
    const double mean_square = (static_cast<double>(tally.wins) + static_cast<double>(tally.draws) / 4) / games;
    return (mean_square - tally.score() * tally.score()) / games;
}

}  // namespace

EloEstimate estimate_elo(const Tally& tally) {
    if (tally.games() == 0) return {};
    const double score = tally.score();
    double centre = score;
    double radius = all_alike(tally) ? 0 : z_95 * std::sqrt(variance_of_score(tally));
    if (all_alike(tally) || centre - radius <= 0 || centre + radius >= 1) {
        // The normal interval has collapsed, or left the range of scores. Wilson's does neither.
        const auto games = static_cast<double>(tally.games());
        const double weight = z_95 * z_95 / games;
        centre = (score + weight / 2) / (1 + weight);
        radius = z_95 * std::sqrt((score * (1 - score) + weight / 4) / games) / (1 + weight);
    }
    EloEstimate estimate;
    if (tally.losses < tally.games()) estimate.low = elo_of(centre - radius);
    if (tally.wins < tally.games()) estimate.high = elo_of(centre + radius);
    if (estimate.low && estimate.high) estimate.difference = elo_of(score);
    return estimate;
}

double Sprt::bound() {
    constexpr double error_rate = 0.05;
    return std::log((1 - error_rate) / error_rate);
}

double Sprt::log_likelihood_ratio(const Tally& tally) const {
    if (tally.games() == 0) return 0;
    // Results that are all alike have no variance. One more win and loss give them some, on the side of caution.
    const Tally counted = all_alike(tally) ? Tally{tally.wins + 1, tally.draws, tally.losses + 1} : tally;
    const double score0 = expected_score(elo0);
    const double score1 = expected_score(elo1);
    return (score1 - score0) * (2 * counted.score() - score0 - score1) / (2 * variance_of_score(counted));
}

std::optional<Sprt::Answer> Sprt::answer(const Tally& tally) const {
    const double ratio = log_likelihood_ratio(tally);
    if (std::abs(ratio) < bound()) return std::nullopt;
    return ratio > 0 ? Answer::H1 : Answer::H0;
}

}  // namespace inarow::match
