#pragma once

#include <chrono>
#include <cstddef>

#include "server/session/deadlines.hpp"

namespace inarow {

/// Zero lifts any of these.
struct Limits {
    double requests_per_second = 50;
    std::size_t sockets_per_address = 256;
    std::size_t connections = 20'000;
    std::size_t games = 100'000;
};

inline constexpr std::size_t max_games_per_player = 100;
inline constexpr std::size_t max_watched_games = 100;

struct ServiceConfig {
    TimeLimits time_limits;
    Millis bot_after = std::chrono::seconds(15);
    Millis bot_think = std::chrono::seconds(1);
    std::size_t bot_threads = 1;
};

}  // namespace inarow
