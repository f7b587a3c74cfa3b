// Lists of games. They come from the summaries, on the reader's thread.
#pragma once

#include <vector>

#include "server/games/hosts.hpp"
#include "server/games/tables.hpp"
#include "server/platform/db/reader.hpp"

namespace inarow::games {

class Listings {
public:
    Listings(Router& router, Reader& reader, Hosts& hosts);

    // These run on the reader's thread. A damaged game is reported and left out, and people count as offline.

    /// Gives a page of a player's finished games, or an error.
    static Message read_history(Sql& sql, PlayerId player, Scope scope, std::optional<GameId> before);
    static std::optional<message::Game> read_finished_game(Sql& sql, GameId id);

private:
    Async<Reply> list(Connection& connection, request::List request);
    Async<Reply> history(Connection& connection, request::History request);
    /// Each row is a game's id and summary. `belongs` repeats the query's condition, since the columns and indexes that
    /// it used have no checksum.
    static std::vector<message::Summary> summary_views(Sql& sql, const SqlRows& rows,
                                                       const std::function<bool(const Summary&)>& belongs);

    Reader& reader_;
    Hosts& hosts_;
};

}  // namespace inarow::games
