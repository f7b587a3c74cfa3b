#pragma once

#include <chrono>
#include <cstddef>
#include <optional>

#include "server/games/context.hpp"

namespace inarow::games {

struct Config {
    TimeLimits time_limits;
    Millis bot_think = std::chrono::seconds(1);
    std::size_t bot_threads = 1;
    std::optional<std::uint64_t> seed;
    std::size_t max_games = 100'000;  ///< Zero is no limit.
    std::optional<Millis> keep_finished;
};

}  // namespace inarow::games
