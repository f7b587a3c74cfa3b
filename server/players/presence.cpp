#include "server/players/presence.hpp"

#include "protocol/codec.hpp"
#include "server/platform/db/transaction.hpp"
#include "server/players/tables.hpp"

namespace inarow::players {

Presence read_presence(Transaction& transaction, PlayerId player) {
    Presence presence{.player = player,
                      .profile = read_profile(transaction.sql(), player),
                      .away_since = transaction.now(),
                      .is_lost = true};
    for (const SqlRow& row :
         transaction.run("SELECT version, changed_ms, lost, server, connection FROM presence"
                         " LEFT JOIN connections ON connections.player = presence.player WHERE presence.player = $1",
                         {player})) {
        presence.version = row[0].as<std::int64_t>();
        presence.away_since = WallTime(row[1].as<Millis>());
        presence.is_lost = row[3].is_null && row[2].as<bool>();
        if (!row[3].is_null) presence.links.push_back({row[3].as<ServerId>(), row[4].as<ConnectionId>()});
    }
    return presence;
}

bool is_connected(Transaction& transaction, PlayerId player, const Link& link) {
    return !transaction
                .run("SELECT 1 FROM connections WHERE player = $1 AND server = $2 AND connection = $3",
                     {player, link.server, link.connection})
                .empty();
}

void add_connection(Transaction& transaction, PlayerId player, const Link& link, std::optional<TokenId> token,
                    bool is_shared) {
    transaction.run(
        "INSERT INTO connections (player, server, connection, token, shared, since_us)"
        " VALUES ($1, $2, $3, $4, $5, $6)",
        {player, link.server, link.connection, token, is_shared, transaction.next_moment()});
}

bool remove_connection(Transaction& transaction, PlayerId player, const Link& link) {
    if (!is_connected(transaction, player, link)) return false;
    transaction.run("DELETE FROM connections WHERE player = $1 AND server = $2 AND connection = $3",
                    {player, link.server, link.connection});
    return true;
}

std::vector<ConnectionRow> read_connections(Transaction& transaction, PlayerId player) {
    std::vector<ConnectionRow> connections;
    for (const SqlRow& row : transaction.run(
             "SELECT server, connection, token, shared FROM connections WHERE player = $1 ORDER BY since_us",
             {player})) {
        connections.push_back({{row[0].as<ServerId>(), row[1].as<ConnectionId>()},
                               row[2].is_null ? std::nullopt : std::optional(row[2].as<TokenId>()),
                               row[3].as<bool>()});
    }
    return connections;
}

void tell(Transaction& transaction, PlayerId player, const Message& message, std::optional<Link> except) {
    const auto* identity = std::get_if<message::Identity>(&message);
    Told told{.text = encode_message(message), .is_account = identity != nullptr && identity->player.handle};
    for (const ConnectionRow& connection : read_connections(transaction, player)) {
        told.connection = connection.link.connection;
        if (connection.link != except) transaction.send(connection.link.server, told);
    }
}

Presence raise_version(Transaction& transaction, PlayerId player, Change change) {
    // Starting from the time keeps a version above those of a row that has been forgotten.
    transaction.run(
        "INSERT INTO presence (player, version, changed_ms, lost) VALUES ($1, $2, $3, $4) ON CONFLICT (player)"
        " DO UPDATE SET version = presence.version + 1,"
        " changed_ms = CASE WHEN $5 = 1 THEN presence.changed_ms ELSE $3 END,"
        " lost = CASE WHEN $5 = 1 THEN presence.lost ELSE $4 END",
        {player, transaction.next_moment(), transaction.now().time_since_epoch().count(),
         change == Change::Loss || change == Change::Profile, change == Change::Profile});
    return read_presence(transaction, player);
}

bool forget_absences(Transaction& transaction, WallTime moment) {
    constexpr std::size_t portion = 500;
    return transaction
               .run(
                   "DELETE FROM presence WHERE player IN (SELECT player FROM presence WHERE changed_ms < $1"
                   " AND NOT EXISTS (SELECT 1 FROM connections WHERE connections.player = presence.player) LIMIT $2)"
                   " RETURNING player",
                   {moment.time_since_epoch().count(), portion})
               .size() == portion;
}

}  // namespace inarow::players
