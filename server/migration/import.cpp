#include "server/migration/import.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/games/logs.hpp"
#include "server/games/summary.hpp"
#include "server/platform/db/postgres.hpp"
#include "server/platform/db/postgres_connection.hpp"
#include "server/platform/db/sqlite.hpp"

namespace inarow::migration {
namespace {

/// Copies the columns that both databases have. `on_copied` gets each new row, whose first field is its row id.
ImportCount copy_table(Sql& source, Sql& target, const std::string& table,
                       const std::function<void(const SqlRow&)>& on_copied = {}) {
    std::vector<std::string> names, types, parameters;
    for (const SqlRow& column : target.run("SELECT attname::text, format_type(atttypid, NULL) FROM pg_attribute"
                                           " WHERE attrelid = $1::regclass AND attnum > 0 ORDER BY attnum",
                                           {table})) {
        names.push_back(column[0].bytes);
        types.push_back(column[1].bytes);
        parameters.push_back(fmt::format("${}", names.size()));
    }
    const std::string select = fmt::format("SELECT rowid, {} FROM {} WHERE rowid > $1 ORDER BY rowid LIMIT 500",
                                           fmt::join(names, ", "), table);
    const std::string insert = fmt::format("INSERT INTO {} ({}) VALUES ({}) ON CONFLICT DO NOTHING RETURNING 1", table,
                                           fmt::join(names, ", "), fmt::join(parameters, ", "));
    ImportCount count;
    for_each_page(source, select, [&](const SqlRows& page) {
        target.run("BEGIN");
        for (const SqlRow& row : page) {
            std::vector<SqlArgument> values;
            for (std::size_t column = 0; column < types.size(); ++column) {
                const SqlField& field = row[column + 1];
                const std::string_view bytes = field.is_null ? std::string_view() : field.bytes;
                values.push_back(types[column] == "bytea"  ? SqlArgument(Blob{bytes})
                                 : types[column] == "text" ? SqlArgument(bytes)
                                                           : SqlArgument(field.integer));
            }
            const bool is_new = !target.execute(insert, values).empty();
            ++(is_new ? count.copied : count.present);
            if (is_new && on_copied) on_copied(row);
        }
        target.run("COMMIT");
    });
    return count;
}

/// A damaged game is copied as far as it can be read, and is refused in its new place as it was in the old.
void copy_log(games::Logs& logs, Transaction& source, Sql& target, GameId id) {
    std::vector<std::string> events;
    Ply ply;
    try {
        events = logs.read(source, id, games::LogPosition{0});
        const auto game = games::replay(id, games::decode_events(events, id, games::LogPosition{0}), {}, {});
        if (game) ply = game->position.ply();
    } catch (const Damaged& damage) {
        report_failure(fmt::format("game {} will be refused", to_string(id)), damage);
    }
    games::insert_events(target, id, events, ply);
}

ImportCount copy_games(Sql& source, Sql& target) {
    const auto logs = games::make_sqlite_logs();
    std::int64_t last_moment = 0;
    Transaction reading(source, nullptr, last_moment, {});
    return copy_table(source, target, "games", [&](const SqlRow& row) {
        const auto game = row[1].as<GameId>();
        copy_log(*logs, reading, target, game);
        // Server 0 is dead, so a living one takes the game over as after any crash.
        target.run(
            "WITH held AS (INSERT INTO holders (game, server) SELECT id, 0 FROM games"
            "              WHERE id = $1 AND finished_us IS NULL RETURNING server)"
            " UPDATE servers SET taken_over = false WHERE id IN (SELECT server FROM held)",
            {game});
    });
}

/// Copying such a player would give two people one handle, and only one of them its account.
void refuse_taken_handles(Sql& source, Sql& target) {
    for_each_row(
        source, "SELECT player, handle_hash FROM accounts WHERE player > $1 ORDER BY player LIMIT 500",
        [&](const SqlRow& row) {
            const auto player = row[0].as<PlayerId>();
            if (target
                    .run("SELECT 1 FROM accounts WHERE handle_hash = $1 AND player <> $2", {Blob{row[1].bytes}, player})
                    .empty())
                return;
            throw StoreFailure(fmt::format("the handle of player {} is somebody else's there, so nothing was copied",
                                           to_string(player)));
        });
}

}  // namespace

ImportReport import_sqlite(const std::filesystem::path& folder, const std::string& url, const Schema& schema) {
    if (!std::filesystem::exists(database_file(folder))) {
        throw StoreFailure(fmt::format("cannot import {}: there is no such file", database_file(folder).string()));
    }
    const auto source = open_sqlite(folder, schema);
    try {
        PostgresConnection target(url);
        connect_and_migrate(target, schema);
        target.lift_time_limits();
        refuse_taken_handles(source->sql(), target);
        ImportReport report;
        for (const Tables& feature : schema.features) {
            for (const std::string& table : feature.imported) {
                const ImportCount count = copy_table(source->sql(), target, table);
                if (table == "players") report.players = count;
            }
        }
        report.games = copy_games(source->sql(), target);
        // The jobs that the last run on SQLite held are taken over like its games.
        target.run("UPDATE servers SET taken_over = false WHERE id = 0 AND id IN (SELECT holder FROM jobs)");
        return report;
    } catch (const StoreFailure& failure) {
        throw StoreFailure(fmt::format("cannot import into PostgreSQL: {}", failure.what()));
    }
}

}  // namespace inarow::migration
