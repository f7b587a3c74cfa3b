// Glickman's Glicko-2 rating system. These functions are pure.
#pragma once

#include <chrono>
#include <span>

namespace inarow::ratings {

struct Glicko {
    double rating = 1500;
    double deviation = 350;
    double volatility = 0.06;

    bool operator==(const Glicko&) const = default;
    [[nodiscard]] bool is_provisional() const;
};

struct Outcome {
    Glicko opponent;
    double score = 0;  ///< 1 for a win, 0.5 for a draw and 0 for a loss.
};

/// The rating after one period with these games, of which there is at least one.
Glicko rate(const Glicko& player, std::span<const Outcome> period);

/// The deviation grows by one period for every five days without a game.
Glicko after_idling(const Glicko& player, std::chrono::milliseconds idle);

/// The time without a game after which the rating is provisional. It is zero if it is so already.
std::chrono::milliseconds time_until_provisional(const Glicko& player);

}  // namespace inarow::ratings
