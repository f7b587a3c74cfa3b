#include "server/migration/migration.hpp"

#include <map>

#include <fmt/format.h>

#include "server/games/logs.hpp"
#include "server/games/tables.hpp"
#include "server/migration/convert_log.hpp"
#include "server/platform/db/failures.hpp"
#include "server/players/tables.hpp"

namespace inarow::migration {
namespace {

using Events = std::vector<std::string>;

constexpr const char* set_sqlite_tables_aside = R"sql(
    DROP INDEX players_to_forget;
    DROP INDEX games_by_time;
    DROP INDEX games_by_x;
    DROP INDEX games_by_o;
    ALTER TABLE players RENAME TO old_players;
    ALTER TABLE games RENAME TO old_games;
    ALTER TABLE journal RENAME TO old_events;
)sql";

constexpr const char* set_postgres_tables_aside = R"sql(
    DROP INDEX players_to_forget, games_listed, games_by_end, games_by_x, games_by_o;
    DROP FUNCTION delete_events CASCADE;
    DROP TABLE presence, waits, holders;
    ALTER TABLE players RENAME TO old_players;
    ALTER TABLE games RENAME TO old_games;
    ALTER TABLE events RENAME TO old_events;
    ALTER INDEX players_pkey RENAME TO old_players_pkey;
    ALTER INDEX games_pkey RENAME TO old_games_pkey;
    ALTER INDEX events_pkey RENAME TO old_events_pkey;
)sql";

void migrate_players(Sql& sql) {
    for_each_row(sql, "SELECT id, name, token_hash, forget_us FROM old_players WHERE id > $1 ORDER BY id LIMIT 500",
                 [&](const SqlRow& row) {
                     const auto player = row[0].as<PlayerId>();
                     players::add_player(sql, player, {row[1].bytes}, row[3].integer);
                     players::add_token(sql, row[2].bytes, player);
                 });
}

/// `row` has a number to page by, and then the columns of the game's keys.
void migrate_game(Sql& sql, const SqlRow& row, const std::function<Events()>& read_events) {
    const auto person = [](const SqlField& field) {
        return field.is_null ? std::nullopt : std::optional(field.as<PlayerId>());
    };
    const games::GameKeys keys{row[1].as<GameId>(),       row[2].as<bool>(), false, {person(row[3]), person(row[4])},
                               row[5].as<std::int64_t>(), row[6].integer};
    ConvertedLog converted;
    std::string summary;
    try {
        converted.events = read_events();
        converted = convert_log(keys.game, converted.events);
        summary = encode_summary(converted.summary);
    } catch (const Damaged& damage) {
        // Its old bytes are kept. Without a summary it is refused, as it was before.
        report_failure(fmt::format("game {} is refused", to_string(keys.game)), damage);
    }
    insert_game(sql, keys, summary);
    if (sql.dialect() == Dialect::Postgres)
        return games::insert_events(sql, keys.game, converted.events, converted.summary.ply);
    sql.run("UPDATE games SET log = $2 WHERE id = $1", {keys.game, Blob{games::pack_log(converted.events)}});
}

void migrate_sqlite_games(Sql& sql) {
    // The journal holds the latest events of the unfinished games, each after its game's id.
    std::map<GameId, Events> journal;
    for_each_row(sql, "SELECT number, events FROM old_events WHERE number > $1 ORDER BY number LIMIT 500",
                 [&](const SqlRow& row) {
                     for (std::string_view rest = row[1].bytes; !rest.empty();) {
                         Events& events = journal[GameId{stored::take_number(rest)}];
                         events.emplace_back(stored::take_bytes(rest));
                     }
                 });
    for_each_row(sql,
                 "SELECT number, id, listed, x_player, o_player, started_us, finished_us, log FROM old_games"
                 " WHERE number > $1 ORDER BY number LIMIT 500",
                 [&](const SqlRow& row) {
                     migrate_game(sql, row, [&] {
                         Events events;
                         for (std::string_view rest = row[7].bytes; !rest.empty();)
                             events.emplace_back(stored::take_bytes(rest));
                         if (row[6].is_null)
                             std::ranges::move(journal[row[1].as<GameId>()], std::back_inserter(events));
                         return events;
                     });
                 });
}

void migrate_postgres_games(Sql& sql) {
    for_each_row(sql,
                 "SELECT id, id, listed, x_player, o_player, started_us, finished_us FROM old_games"
                 " WHERE id > $1 ORDER BY id LIMIT 500",
                 [&](const SqlRow& row) {
                     migrate_game(sql, row, [&] {
                         Events events;
                         for (SqlRow& event : sql.run("SELECT bytes FROM old_events WHERE game = $1 ORDER BY position",
                                                      {row[0].integer})) {
                             events.push_back(std::move(event[0].bytes));
                         }
                         return events;
                     });
                     // Server 0 is dead, so a living one takes the game over as after any crash.
                     if (row[6].is_null) sql.run("INSERT INTO holders (game, server) VALUES ($1, 0)", {row[0].integer});
                 });
}

}  // namespace

void migrate(Sql& sql, const Schema& schema, int /*format*/) {
    const bool is_sqlite = sql.dialect() == Dialect::Sqlite;
    sql.run_script(is_sqlite ? set_sqlite_tables_aside : set_postgres_tables_aside);
    schema.create_tables(sql);
    migrate_players(sql);
    is_sqlite ? migrate_sqlite_games(sql) : migrate_postgres_games(sql);
    sql.run_script("DROP TABLE old_players; DROP TABLE old_games; DROP TABLE old_events");
}

}  // namespace inarow::migration
