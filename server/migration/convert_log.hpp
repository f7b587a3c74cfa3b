#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/games/summary.hpp"

namespace inarow::migration {

struct ConvertedLog {
    std::vector<std::string> events;
    games::Summary summary;
};

/// Turns a game's events of format 1 into today's. Throws Damaged.
ConvertedLog convert_log(GameId id, std::span<const std::string> old_events);

}  // namespace inarow::migration
