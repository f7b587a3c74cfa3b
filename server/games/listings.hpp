// Lists of games. They come from the summaries, on the reader's thread.
#pragma once

#include <vector>

#include "server/games/hosts.hpp"
#include "server/platform/db/reader.hpp"

namespace inarow::games {

inline constexpr std::size_t games_per_listing = 50;

class Listings {
public:
    Listings(Router& router, Reader& reader, Hosts& hosts, Repository& repository);

    /// Each row is a game's id and summary. A damaged game is reported and left out, and people count as offline.
    std::vector<message::Summary> summary_views(Sql& sql, const SqlRows& rows);

private:
    Async<Reply> list(Connection& connection, request::List request);
    Async<Reply> history(Connection& connection, request::History request);
    Message read_history(Sql& sql, PlayerId player, std::optional<GameId> before);

    Reader& reader_;
    Hosts& hosts_;
    Repository& repository_;
};

}  // namespace inarow::games
