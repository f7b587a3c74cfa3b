#include "server/games/tables.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "server/games/check.hpp"
#include "server/games/repository.hpp"

namespace inarow::games {

Tables tables() {
    return {.sqlite_only = R"sql(
                -- Rows are in the order of starting, so the games in play share a few pages.
                CREATE TABLE games (
                    number INTEGER PRIMARY KEY,
                    id INTEGER NOT NULL UNIQUE,
                    listed INTEGER NOT NULL,
                    shown INTEGER NOT NULL,
                    first_player INTEGER,
                    second_player INTEGER,
                    started_us INTEGER NOT NULL,
                    finished_us INTEGER,
                    summary BLOB NOT NULL,
                    log BLOB NOT NULL DEFAULT x'');
                CREATE INDEX games_by_time ON games (finished_us, listed, started_us);
                CREATE INDEX games_by_first ON games (first_player, shown, finished_us)
                    WHERE first_player IS NOT NULL;
                CREATE INDEX games_by_second ON games (second_player, shown, finished_us)
                    WHERE second_player IS NOT NULL;
                CREATE TABLE journal (number INTEGER PRIMARY KEY, games BLOB, events BLOB, games_again BLOB);
            )sql",
            .postgres_only = R"sql(
                CREATE TABLE games (
                    id bigint PRIMARY KEY,
                    listed bigint NOT NULL,
                    shown bigint NOT NULL,
                    first_player bigint,
                    second_player bigint,
                    started_us bigint NOT NULL,
                    finished_us bigint,
                    summary bytea NOT NULL);
                CREATE INDEX games_listed ON games (started_us) WHERE finished_us IS NULL AND listed = 1;
                CREATE INDEX games_by_end ON games (finished_us) WHERE finished_us IS NOT NULL;
                CREATE INDEX games_by_first ON games (first_player, shown, finished_us);
                CREATE INDEX games_by_second ON games (second_player, shown, finished_us);

                -- A foreign key would cost a look-up on every move. A listing reads the ply of a game's last event.
                CREATE TABLE events (game bigint, position bigint, ply integer NOT NULL, bytes bytea NOT NULL,
                                     PRIMARY KEY (game, position));
                CREATE FUNCTION delete_events() RETURNS trigger LANGUAGE plpgsql
                    AS 'BEGIN DELETE FROM events WHERE game = OLD.id; RETURN NULL; END';
                CREATE TRIGGER events_follow_game AFTER DELETE ON games FOR EACH ROW EXECUTE FUNCTION delete_events();

                CREATE TABLE holders (game bigint, server bigint, PRIMARY KEY (game, server));
                CREATE INDEX holders_by_server ON holders (server);
            )sql",
            .transient = R"sql(
                CREATE TABLE rematch_offers (game {key}, log_length bigint, offerer bigint, receiver bigint, side bigint);
                CREATE INDEX rematch_offers_by_offerer ON rematch_offers (offerer);
                CREATE INDEX rematch_offers_by_receiver ON rematch_offers (receiver);
            )sql",
            .check = check_games};
}

void insert_game(Sql& sql, const GameKeys& keys, std::string_view summary) {
    sql.run(
        "INSERT INTO games (id, listed, first_player, second_player, started_us, finished_us, summary, shown)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        {keys.game, keys.is_listed, keys.people.first, keys.people.second, keys.started_us, keys.finished_us,
         Blob{summary}, keys.is_listed || keys.is_rated});
}

std::vector<Summary> unfinished_summaries(Sql& sql, PlayerId player) {
    std::vector<Summary> games;
    for (const SqlRow& row :
         sql.run("SELECT id, summary, started_us FROM games WHERE first_player = $1 AND shown IN (0, 1)"
                 " AND finished_us IS NULL UNION ALL"
                 " SELECT id, summary, started_us FROM games WHERE second_player = $1 AND shown IN (0, 1)"
                 " AND finished_us IS NULL ORDER BY started_us",
                 {player})) {
        const auto game = row[0].as<GameId>();
        try {
            const Summary summary = decode_summary(row[1].bytes, game);
            if (summary.ending || !summary.seats(player)) throw Damaged("it was found where it does not belong");
            games.push_back(summary);
        } catch (const Damaged& damage) {
            report_damaged_game(game, damage);
        }
    }
    return games;
}

std::vector<GameId> unfinished_games(Sql& sql, PlayerId player) {
    std::vector<GameId> games;
    for (const Summary& summary : unfinished_summaries(sql, player)) games.push_back(summary.game);
    return games;
}

std::optional<SqlRows> finished_games(Sql& sql, PlayerId player, Scope scope, std::optional<GameId> before) {
    std::int64_t limit = std::numeric_limits<std::int64_t>::max();
    if (before) {
        const SqlRows rows = sql.run("SELECT finished_us FROM games WHERE id = $1", {*before});
        if (rows.empty()) return std::nullopt;
        limit = rows[0][0].integer.value_or(limit);
    }
    // Each query is one run of an index, so a page costs the same however many games the player has.
    SqlRows games;
    for (const std::string_view seat : {"first_player", "second_player"}) {
        const std::string select = fmt::format(
            "SELECT id, summary, finished_us FROM games WHERE {} = $1 AND shown = $2 AND finished_us < $3"
            " ORDER BY finished_us DESC LIMIT $4",
            seat);
        for (const bool shown : {true, false}) {
            if (!shown && scope == Scope::Public) continue;
            std::ranges::move(sql.run(select, {player, shown, limit, games_per_listing}), std::back_inserter(games));
        }
    }
    std::ranges::sort(games, std::greater(), [](const SqlRow& row) { return row[2].integer; });
    games.resize(std::min(games.size(), games_per_listing));
    return games;
}

}  // namespace inarow::games
