#pragma once

#include <vector>

#include "server/games/summary.hpp"
#include "server/platform/db/schema.hpp"

namespace inarow::games {

Tables tables();

/// The plain columns of a game's row. They only serve to find it: what is shown comes from the checksummed summary.
struct GameKeys {
    GameId game{};
    bool is_listed = false;
    BySeat<std::optional<PlayerId>> people;  ///< A bot's seat has none.
    // These are microseconds since 1970, and order the listings.
    std::int64_t started_us = 0;
    std::optional<std::int64_t> finished_us;
};

void insert_game(Sql& sql, const GameKeys& keys, std::string_view summary);

/// The earliest comes first.
std::vector<GameId> unfinished_games(Sql& sql, PlayerId player);

}  // namespace inarow::games
