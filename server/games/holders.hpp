// Which servers have a game in memory, and so must hear of its changes. On SQLite that is always the one server.
#pragma once

#include <vector>

#include "protocol/ids.hpp"
#include "server/platform/db/transaction.hpp"

namespace inarow::games {

/// Gives false if the server held it already.
bool hold(Transaction& transaction, GameId game, ServerId server);
void release(Transaction& transaction, GameId game);
std::vector<ServerId> holders_of(Transaction& transaction, GameId game);

/// Whether a server that holds the game is gone, though its work may not have been taken over yet.
bool has_lost_holder(Transaction& transaction, GameId game);

/// The unfinished games that this server holds or has a player of.
std::vector<GameId> games_played_here(Transaction& transaction);

struct Adoption {
    std::vector<GameId> games;
    bool is_whole = true;
};

/// Makes this server hold a dead server's unfinished games, or a portion of them.
Adoption adopt_from(Transaction& transaction, ServerId dead);

}  // namespace inarow::games
