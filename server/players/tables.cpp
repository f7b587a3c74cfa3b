#include "server/players/tables.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/platform/db/checker.hpp"
#include "server/platform/db/failures.hpp"
#include "server/platform/secrets.hpp"

namespace inarow::players {
namespace {

stored::Key key_of(PlayerId player) {
    return {static_cast<std::uint64_t>(player)};
}

Profile in_place_of_damaged(PlayerId player, const Damaged& damage) {
    report_failure(fmt::format("player {} is shown as a guest", to_string(player)), damage);
    return guest_profile(player);
}

/// Clients show an account as "@handle".
void replace_leading_at_sign(std::string& name) {
    for (const std::string_view sign : {"@", "\uFF20", "\uFE6B"}) {
        const std::size_t at = name.find(sign);
        if (at != std::string::npos && !is_visible(std::string_view(name).substr(0, at)))
            name.replace(at, sign.size(), "_");
    }
}

/// Runs a statement that may free a page with names or tokens on it. SQLite is otherwise told to leave such a page as
/// it is, since overwriting them all would add to the writes for every move.
SqlRows run_overwriting(Sql& sql, std::string_view statement, std::initializer_list<SqlArgument> arguments) {
    if (sql.dialect() != Dialect::Sqlite) return sql.run(statement, arguments);
    sql.run_script("PRAGMA secure_delete = ON");
    SqlRows rows = sql.run(statement, arguments);
    sql.run_script("PRAGMA secure_delete = FAST");
    return rows;
}

Token decode_token(std::string_view hash, PlayerId player, std::string_view record) {
    auto token = stored::decode<Token>(record, key_of(player));
    if (token.hash != hash) stored::throw_unreadable();
    return token;
}

Account decode_account(std::string_view handle_hash, PlayerId player, std::string_view record) {
    auto account = stored::decode<Account>(record, key_of(player));
    if (account.handle_hash != handle_hash) stored::throw_unreadable();
    return account;
}

void check_players(Checker& checker) {
    const auto name = [](const SqlRow& row) { return to_string(row[0].as<PlayerId>()); };
    checker.rows(
        "players", "id, profile",
        [](const SqlRow& row) { stored::decode<Profile>(row[1].bytes, key_of(row[0].as<PlayerId>())); }, name);
    checker.rows(
        "accounts", "player, handle_hash, record",
        [](const SqlRow& row) { decode_account(row[1].bytes, row[0].as<PlayerId>(), row[2].bytes); }, name);
    checker.rows(
        "tokens", "player, hash, record",
        [](const SqlRow& row) { decode_token(row[1].bytes, row[0].as<PlayerId>(), row[2].bytes); }, name);
}

}  // namespace

Tables tables() {
    return {.common = R"sql(
                CREATE TABLE players (id {key}, profile bytea NOT NULL, forget_us bigint);
                CREATE INDEX players_to_forget ON players (forget_us) WHERE forget_us IS NOT NULL;
                CREATE TABLE accounts (player {key}, handle_hash bytea NOT NULL UNIQUE, record bytea NOT NULL);
                CREATE TABLE tokens (hash bytea PRIMARY KEY, player bigint NOT NULL, record bytea NOT NULL);
                CREATE INDEX tokens_by_player ON tokens (player);
            )sql",
            .postgres_only = "CREATE INDEX connections_by_server ON connections (server);",
            .transient = R"sql(
                CREATE TABLE connections (player bigint, server bigint, connection bigint,
                                          token bigint, shared bigint, since_us bigint,
                                          PRIMARY KEY (player, server, connection)) {keyed};
                CREATE TABLE presence (player {key}, version bigint, changed_ms bigint, lost bigint);
                CREATE INDEX presence_by_age ON presence (changed_ms);
            )sql",
            .imported = {"players", "accounts", "tokens"},
            .check = check_players};
}

Profile read_profile(Sql& sql, PlayerId player) {
    const SqlRows rows = sql.run("SELECT profile FROM players WHERE id = $1", {player});
    if (!rows.empty()) return decode_profile(player, rows[0][0].bytes);
    if (sql.run("SELECT 1 FROM tokens WHERE player = $1 LIMIT 1", {player}).empty()) return guest_profile(player);
    return in_place_of_damaged(player, Damaged("they have a token but no profile"));
}

Profile decode_profile(PlayerId player, std::string_view record) {
    try {
        auto profile = stored::decode<Profile>(record, key_of(player));
        replace_leading_at_sign(profile.name);
        return profile;
    } catch (const Damaged& damage) {
        return in_place_of_damaged(player, damage);
    }
}

void write_profile(Sql& sql, PlayerId player, const Profile& profile) {
    const std::string record = stored::encode(profile, key_of(player));
    run_overwriting(sql, "UPDATE players SET profile = $2 WHERE id = $1 AND profile <> $2", {player, Blob{record}});
}

void add_player(Sql& sql, PlayerId player, const Profile& profile, std::optional<std::int64_t> forget_us) {
    sql.run("INSERT INTO players (id, profile, forget_us) VALUES ($1, $2, $3)",
            {player, Blob{stored::encode(profile, key_of(player))}, forget_us});
}

bool is_stored(Sql& sql, PlayerId player) {
    return !sql.run("SELECT 1 FROM players WHERE id = $1", {player}).empty();
}

void keep_player(Sql& sql, PlayerId player) {
    sql.run("UPDATE players SET forget_us = NULL WHERE id = $1 AND forget_us IS NOT NULL", {player});
}

bool forget_players(Transaction& transaction, WallTime now, std::size_t portion) {
    const SqlRows forgotten =
        run_overwriting(transaction.sql(),
                        "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE forget_us < $1"
                        " AND NOT EXISTS (SELECT 1 FROM connections WHERE player = players.id) LIMIT $2) RETURNING id",
                        {std::chrono::microseconds(now.time_since_epoch()).count(), portion});
    for (const PlayerId player : first_column<PlayerId>(forgotten)) delete_tokens(transaction.sql(), player);
    return forgotten.size() == portion;
}

std::string hash_of_handle(std::string_view handle) {
    return sha256(fold_typed(handle));
}

bool add_account(Transaction& transaction, PlayerId player, std::string_view handle, std::string password_hash) {
    const Account account{hash_of_handle(handle), std::move(password_hash), transaction.now()};
    transaction.lock({lock_key("handle", account.handle_hash)});
    return !transaction
                .run(
                    "INSERT INTO accounts (player, handle_hash, record) VALUES ($1, $2, $3)"
                    " ON CONFLICT (handle_hash) DO NOTHING RETURNING player",
                    {player, Blob{account.handle_hash}, Blob{stored::encode(account, key_of(player))}})
                .empty();
}

bool is_handle_taken(Sql& sql, std::string_view handle) {
    return !sql.run("SELECT 1 FROM accounts WHERE handle_hash = $1", {Blob{hash_of_handle(handle)}}).empty();
}

std::optional<Account> read_account(Sql& sql, PlayerId player) {
    const SqlRows rows = sql.run("SELECT record FROM accounts WHERE player = $1", {player});
    if (rows.empty()) return std::nullopt;
    auto account = stored::decode<Account>(rows[0][0].bytes, key_of(player));
    if (account.password_hash.empty()) return std::nullopt;
    return account;
}

std::optional<PlayerId> find_by_handle(Sql& sql, std::string_view handle) {
    const std::string hash = hash_of_handle(handle);
    const SqlRows rows = sql.run("SELECT player, record FROM accounts WHERE handle_hash = $1", {Blob{hash}});
    if (rows.empty()) return std::nullopt;
    const auto player = rows[0][0].as<PlayerId>();
    if (decode_account(hash, player, rows[0][1].bytes).password_hash.empty()) return std::nullopt;
    return player;
}

void write_password(Sql& sql, PlayerId player, std::string password_hash) {
    auto account = read_account(sql, player);
    if (!account) return;
    account->password_hash = std::move(password_hash);
    const std::string record = stored::encode(*account, key_of(player));
    run_overwriting(sql, "UPDATE accounts SET record = $2 WHERE player = $1", {player, Blob{record}});
}

TokenId Token::id() const {
    std::uint64_t bits = 0;
    for (const char byte : std::string_view(hash).substr(0, sizeof bits))
        bits = bits << 8 | static_cast<unsigned char>(byte);
    return TokenId{bits >> (64 - token_id_bits)};
}

void write_token(Sql& sql, PlayerId player, const Token& token) {
    sql.run(
        "INSERT INTO tokens (hash, player, record) VALUES ($1, $2, $3) ON CONFLICT (hash) DO UPDATE SET record = $3",
        {Blob{token.hash}, player, Blob{stored::encode(token, key_of(player))}});
}

void add_token(Sql& sql, std::string_view hash, PlayerId player) {
    write_token(sql, player, {std::string(hash)});
}

std::optional<OwnedToken> find_token(Sql& sql, std::string_view hash) {
    const SqlRows rows = sql.run("SELECT player, record FROM tokens WHERE hash = $1", {Blob{hash}});
    if (rows.empty()) return std::nullopt;
    const auto player = rows[0][0].as<PlayerId>();
    return OwnedToken{player, decode_token(hash, player, rows[0][1].bytes)};
}

std::vector<Token> read_tokens(Sql& sql, PlayerId player) {
    std::vector<Token> tokens;
    for (const SqlRow& row : sql.run("SELECT hash, record FROM tokens WHERE player = $1", {player})) {
        try {
            tokens.push_back(decode_token(row[0].bytes, player, row[1].bytes));
        } catch (const Damaged& damage) {
            report_failure(fmt::format("a token of player {} is left out", to_string(player)), damage);
        }
    }
    std::ranges::stable_sort(tokens, {}, &Token::created_at);
    return tokens;
}

void delete_token(Sql& sql, const Token& token) {
    run_overwriting(sql, "DELETE FROM tokens WHERE hash = $1", {Blob{token.hash}});
}

void delete_tokens(Sql& sql, PlayerId player) {
    run_overwriting(sql, "DELETE FROM tokens WHERE player = $1", {player});
}

}  // namespace inarow::players
