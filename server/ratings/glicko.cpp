#include "server/ratings/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace inarow::ratings {
namespace {

/// Rating points in one unit of the Glicko-2 scale.
constexpr double scale = 173.7178;
/// This limits how fast the volatility changes.
constexpr double tau = 0.5;
constexpr double least_deviation = 45;
constexpr double most_deviation = 350;
constexpr double provisional_above = 110;
constexpr std::chrono::days idle_period{5};

double square(double value) {
    return value * value;
}

/// Finds the root of Glickman's f by the Illinois algorithm, as in step 5 of his description.
double next_volatility(double sigma, double phi, double variance, double delta) {
    constexpr double tolerance = 1e-6;
    const double start = std::log(square(sigma));
    const double surprise = square(delta) - square(phi) - variance;
    const auto f = [&](double x) {
        const double power = std::exp(x);
        return (power * (surprise - power) / (2 * square(square(phi) + variance + power))) -
               ((x - start) / square(tau));
    };
    double a = start;
    double b = surprise > 0 ? std::log(surprise) : start - tau;
    while (surprise <= 0 && f(b) < 0) b -= tau;
    for (double f_a = f(a), f_b = f(b); std::abs(b - a) > tolerance;) {
        const double c = a + ((a - b) * f_a / (f_b - f_a));
        const double f_c = f(c);
        if (f_c * f_b <= 0) {
            a = b;
            f_a = f_b;
        } else {
            f_a /= 2;
        }
        b = c;
        f_b = f_c;
    }
    return std::exp(a / 2);
}

}  // namespace

bool Glicko::is_provisional() const {
    return deviation > provisional_above;
}

Glicko rate(const Glicko& player, std::span<const Outcome> period) {
    double information = 0;
    double improvement = 0;
    for (const auto& [opponent, score] : period) {
        const double weight = 1 / std::sqrt(1 + (3 * square(opponent.deviation / scale / std::numbers::pi)));
        const double expected = 1 / (1 + std::exp(-weight * (player.rating - opponent.rating) / scale));
        information += square(weight) * expected * (1 - expected);
        improvement += weight * (score - expected);
    }
    // Between ratings that are thousands apart the expected score rounds to 1, and the information to nothing.
    information = std::max(information, 1e-9);
    const double phi = player.deviation / scale;
    const double volatility = next_volatility(player.volatility, phi, 1 / information, improvement / information);
    const double next_phi = 1 / std::sqrt((1 / (square(phi) + square(volatility))) + information);
    return {player.rating + (scale * square(next_phi) * improvement),
            std::clamp(scale * next_phi, least_deviation, most_deviation), volatility};
}

Glicko after_idling(const Glicko& player, std::chrono::milliseconds idle) {
    const auto periods = static_cast<double>(std::max<std::int64_t>(idle / idle_period, 0));
    const double deviation = std::sqrt(square(player.deviation) + (periods * square(scale * player.volatility)));
    return {player.rating, std::min(deviation, most_deviation), player.volatility};
}

std::chrono::milliseconds time_until_provisional(const Glicko& player) {
    if (player.is_provisional()) return {};
    const double periods = (square(provisional_above) - square(player.deviation)) / square(scale * player.volatility);
    return (static_cast<std::int64_t>(periods) + 1) * idle_period;
}

}  // namespace inarow::ratings
