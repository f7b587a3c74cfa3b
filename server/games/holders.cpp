#include "server/games/holders.hpp"

#include <algorithm>

namespace inarow::games {

bool hold(Transaction& transaction, GameId game, ServerId server) {
    return transaction.is_shared() &&
           !transaction
                .run("INSERT INTO holders (game, server) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING game",
                     {game, server})
                .empty();
}

void release(Transaction& transaction, GameId game) {
    transaction.run("DELETE FROM holders WHERE game = $1 AND server = $2", {game, transaction.here()});
}

std::vector<ServerId> holders_of(Transaction& transaction, GameId game) {
    if (!transaction.is_shared()) return {transaction.here()};
    return first_column<ServerId>(transaction.run("SELECT server FROM holders WHERE game = $1", {game}));
}

bool has_lost_holder(Transaction& transaction, GameId game) {
    return std::ranges::any_of(holders_of(transaction, game),
                               [&](ServerId server) { return !transaction.is_reachable(server); });
}

std::vector<GameId> games_played_here(Transaction& transaction) {
    return first_column<GameId>(
        transaction.run("SELECT game FROM holders WHERE server = $1"
                        " UNION SELECT id FROM connections JOIN games ON first_player = player"
                        "  WHERE server = $1 AND shown IN (0, 1) AND finished_us IS NULL"
                        " UNION SELECT id FROM connections JOIN games ON second_player = player"
                        "  WHERE server = $1 AND shown IN (0, 1) AND finished_us IS NULL",
                        {transaction.here()}));
}

Adoption adopt_from(Transaction& transaction, ServerId dead) {
    if (!transaction.is_shared()) {
        return {first_column<GameId>(transaction.run("SELECT id FROM games WHERE finished_us IS NULL"))};
    }
    // Loading a portion holds up no move for long, and lets other servers take a share.
    constexpr std::size_t portion = 500;
    const SqlRows rows = transaction.run(
        "WITH taken AS (DELETE FROM holders WHERE server = $1"
        "               AND game = ANY (ARRAY(SELECT game FROM holders WHERE server = $1 LIMIT $3)) RETURNING game),"
        "     held AS (INSERT INTO holders (game, server) SELECT game, $2 FROM taken ON CONFLICT DO NOTHING)"
        " SELECT game FROM taken",
        {dead, transaction.here(), portion});
    return {first_column<GameId>(rows), rows.size() < portion};
}

}  // namespace inarow::games
