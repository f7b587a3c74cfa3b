#include "server/store/cluster.hpp"
#include "server/store/database.hpp"

namespace inarow {

SignedIn Database::sign_up(const Visitor& visitor, std::string_view token_hash) {
    constexpr std::chrono::microseconds kept_without_a_game = std::chrono::days(1);
    sql_.run("INSERT INTO players (id, name, token_hash, epoch, forget_us) VALUES ($1, $2, $3, $4, $5)",
             {visitor.player.id, Blob{visitor.player.name}, Blob{token_hash}, visitor.link.epoch,
              next_moment() + kept_without_a_game.count()});
    record_presence(visitor);
    return {visitor};
}

std::optional<SignedIn> Database::sign_in(std::string_view token_hash, const std::optional<std::string>& name,
                                          ConnectionId connection) {
    lock_lobby();
    const SqlRows found = sql_.run(
        "UPDATE players SET epoch = epoch + 1 WHERE token_hash = $1 RETURNING id, name, epoch", {Blob{token_hash}});
    if (found.empty()) return std::nullopt;
    const auto id = found[0][0].as<PlayerId>();
    if (name) sql_.run("UPDATE players SET name = $2 WHERE id = $1", {id, Blob{*name}});
    SignedIn signed_in{{.player = {.id = id, .name = name.value_or(found[0][1].bytes), .can_return = true},
                        .link = {backend_->here(), connection, found[0][2].as<Epoch>()}}};

    if (const auto older = whereabouts_of(id)) {
        cancel_wait(id, *older);
        send(older->server, notice::Replaced{older->connection});
    }
    record_presence(signed_in.visitor);

    for (const SqlRow& row :
         sql_.run("SELECT id, started_us FROM games WHERE x_player = $1 AND finished_us IS NULL UNION ALL"
                  " SELECT id, started_us FROM games WHERE o_player = $1 AND finished_us IS NULL ORDER BY started_us",
                  {id})) {
        const auto game = row[0].as<GameId>();
        signed_in.unfinished.push_back({game, cluster_ != nullptr && cluster_->has_lost_holder(game)});
    }
    return signed_in;
}

void Database::sign_out(PlayerId player, const Link& link) {
    cancel_wait(player, link);
    sql_.run("DELETE FROM presence WHERE player = $1 AND server = $2 AND connection = $3",
             {player, link.server, link.connection});
}

std::optional<Link> Database::whereabouts_of(PlayerId player) {
    const SqlRows rows = sql_.run("SELECT server, connection, epoch FROM presence WHERE player = $1", {player});
    if (rows.empty()) return std::nullopt;
    return Link{rows[0][0].as<ServerId>(), rows[0][1].as<ConnectionId>(), rows[0][2].as<Epoch>()};
}

void Database::record_presence(const Visitor& visitor) {
    sql_.run(
        "INSERT INTO presence (player, server, connection, epoch) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (player) DO UPDATE SET server = $2, connection = $3, epoch = $4",
        {visitor.player.id, visitor.link.server, visitor.link.connection, visitor.link.epoch});
}

/// The first step of every request for a game.
std::optional<message::Error> Database::admit(const Visitor& visitor) {
    lock_lobby();
    if (whereabouts_of(visitor.player.id) == visitor.link) return std::nullopt;
    if (visitor.player.can_return) {
        return message::Error{ErrorCode::Unavailable, "A newer connection has taken over this player."};
    }
    record_presence(visitor);
    return std::nullopt;
}

}  // namespace inarow
