#pragma once

#include <vector>

#include "server/games/summary.hpp"
#include "server/platform/db/schema.hpp"

namespace inarow::games {

Tables tables();

/// The plain columns of a game's row. They only serve to find it: what is shown comes from the checksummed summary.
struct GameKeys {
    GameId game{};
    // A game that is either of these is `shown` among its players' public games.
    bool is_listed = false;
    bool is_rated = false;
    BySeat<std::optional<PlayerId>> people;  ///< A bot's seat has none.
    // These are microseconds since 1970, and order the listings.
    std::int64_t started_us = 0;
    std::optional<std::int64_t> finished_us;
};

void insert_game(Sql& sql, const GameKeys& keys, std::string_view summary);

/// The earliest comes first. One whose summary is damaged is reported and left out.
std::vector<Summary> unfinished_summaries(Sql& sql, PlayerId player);
std::vector<GameId> unfinished_games(Sql& sql, PlayerId player);

inline constexpr std::size_t games_per_listing = 50;

enum class Scope : std::uint8_t { All, Public };

/// Gives the id and summary of a page of games, the latest first, or none if there is no game `before`.
std::optional<SqlRows> finished_games(Sql& sql, PlayerId player, Scope scope, std::optional<GameId> before);

}  // namespace inarow::games
