#include "server/players/tables.hpp"

#include <fmt/format.h>

#include "server/platform/db/checker.hpp"
#include "server/platform/db/failures.hpp"

namespace inarow::players {
namespace {

/// The record repeats the row's plain columns under a checksum, so that no damage can give a token to another player.
struct Token {
    std::string hash;

    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Token::hash}); }
};

stored::Key key_of(PlayerId player) {
    return {static_cast<std::uint64_t>(player)};
}

/// `row` is the player, the record and the hash.
PlayerId verified_owner(const SqlRow& row) {
    const auto player = row[0].as<PlayerId>();
    if (stored::decode<Token>(row[1].bytes, key_of(player)).hash != row[2].bytes) stored::throw_unreadable();
    return player;
}

void check_players(Checker& checker) {
    const auto name = [](const SqlRow& row) { return to_string(row[0].as<PlayerId>()); };
    checker.rows(
        "players", "id, profile",
        [](const SqlRow& row) { stored::decode<Profile>(row[1].bytes, key_of(row[0].as<PlayerId>())); }, name);
    checker.rows("tokens", "player, record, hash", verified_owner, name);
}

}  // namespace

Tables tables() {
    return {.common = R"sql(
                CREATE TABLE players (id {key}, profile bytea NOT NULL, forget_us bigint);
                CREATE INDEX players_to_forget ON players (forget_us) WHERE forget_us IS NOT NULL;
                CREATE TABLE tokens (hash bytea PRIMARY KEY, player bigint NOT NULL, record bytea NOT NULL);
                CREATE INDEX tokens_by_player ON tokens (player);
            )sql",
            .transient = R"sql(
                CREATE TABLE connections (player bigint, server bigint, connection bigint,
                                          PRIMARY KEY (player, server, connection));
                CREATE INDEX connections_by_server ON connections (server);
                CREATE TABLE presence (player {key}, version bigint, changed_ms bigint, lost bigint);
                CREATE INDEX presence_by_age ON presence (changed_ms);
            )sql",
            .imported = {"players", "tokens"},
            .check = check_players};
}

Profile read_profile(Sql& sql, PlayerId player) {
    try {
        const SqlRows rows = sql.run("SELECT profile FROM players WHERE id = $1", {player});
        if (!rows.empty()) return stored::decode<Profile>(rows[0][0].bytes, key_of(player));
    } catch (const Damaged& damage) {
        report_failure(fmt::format("player {} is shown as a guest", to_string(player)), damage);
    }
    return guest_profile(player);
}

void write_profile(Sql& sql, PlayerId player, const Profile& profile) {
    sql.run("UPDATE players SET profile = $2 WHERE id = $1 AND profile <> $2",
            {player, Blob{stored::encode(profile, key_of(player))}});
}

void add_player(Sql& sql, PlayerId player, const Profile& profile, std::optional<std::int64_t> forget_us) {
    sql.run("INSERT INTO players (id, profile, forget_us) VALUES ($1, $2, $3)",
            {player, Blob{stored::encode(profile, key_of(player))}, forget_us});
}

void keep_player(Sql& sql, PlayerId player) {
    sql.run("UPDATE players SET forget_us = NULL WHERE id = $1 AND forget_us IS NOT NULL", {player});
}

bool forget_players(Transaction& transaction, WallTime now, std::size_t portion) {
    const SqlRows forgotten = transaction.run(
        "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE forget_us < $1"
        " AND NOT EXISTS (SELECT 1 FROM connections WHERE player = players.id) LIMIT $2) RETURNING id",
        {std::chrono::microseconds(now.time_since_epoch()).count(), portion});
    for (const SqlRow& row : forgotten) transaction.run("DELETE FROM tokens WHERE player = $1", {row[0].integer});
    return forgotten.size() == portion;
}

void add_token(Sql& sql, std::string_view hash, PlayerId player) {
    sql.run("INSERT INTO tokens (hash, player, record) VALUES ($1, $2, $3)",
            {Blob{hash}, player, Blob{stored::encode(Token{std::string(hash)}, key_of(player))}});
}

std::optional<PlayerId> owner_of_token(Sql& sql, std::string_view hash) {
    const SqlRows rows = sql.run("SELECT player, record, hash FROM tokens WHERE hash = $1", {Blob{hash}});
    if (rows.empty()) return std::nullopt;
    if (rows[0][2].bytes != hash) stored::throw_unreadable();
    return verified_owner(rows[0]);
}

}  // namespace inarow::players
