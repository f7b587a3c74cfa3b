#include "server/store/import.hpp"

#include <fmt/format.h>

#include "server/store/failures.hpp"
#include "server/store/number_list.hpp"
#include "server/store/postgres.hpp"
#include "server/store/postgres_connection.hpp"
#include "server/store/sqlite.hpp"

namespace inarow {
namespace {

/// `select` gives a page of the rows whose first column is above $1. Each page is one transaction.
template <class Copy>
ImportCount copy_rows(Sql& source, const char* select, Sql& target, const Copy& copy) {
    ImportCount count;
    for (SqlRows page = source.run(select, {-1}); !page.empty(); page = source.run(select, {page.back()[0].integer})) {
        target.run("BEGIN");
        for (const SqlRow& row : page) ++(copy(row) ? count.copied : count.present);
        target.run("COMMIT");
    }
    return count;
}

bool copy_player(const SqlRow& row, Sql& target) {
    return !target
                .run(
                    "INSERT INTO players (id, name, token_hash, epoch, forget_us) VALUES ($1, $2, $3, $4, $5)"
                    " ON CONFLICT DO NOTHING RETURNING id",
                    {row[0].integer, Blob{row[1].bytes}, Blob{row[2].bytes}, row[3].integer, row[4].integer})
                .empty();
}

bool copy_game(const SqlRow& row, Backend& source, Sql& target) {
    const auto game = row[1].as<GameId>();
    const auto finished = row[6].integer;
    const SqlRows inserted = target.run(
        "INSERT INTO games (id, listed, x_player, o_player, started_us, finished_us) VALUES ($1, $2, $3, $4, $5, $6)"
        " ON CONFLICT DO NOTHING RETURNING id",
        {game, row[2].integer, row[3].integer, row[4].integer, row[5].integer, finished});
    if (inserted.empty()) return false;

    NumberList starts, sizes;
    std::string bytes;
    for (const std::string& event : source.read_log(game, LogPosition{0})) {
        starts.add(bytes.size() + 1);
        sizes.add(event.size());
        bytes += event;
    }
    target.run(
        "INSERT INTO events (game, position, bytes) SELECT $1, number - 1, substr($4, start, size)"
        " FROM unnest(string_to_array($2, ',')::int[], string_to_array($3, ',')::int[])"
        " WITH ORDINALITY AS log (start, size, number)",
        {game, starts.text, sizes.text, Blob{bytes}});
    // Held by a dead server, so that a living one takes it over as after any crash.
    if (!finished) target.run("INSERT INTO holders (game, server) VALUES ($1, $2)", {game, source.here()});
    return true;
}

}  // namespace

ImportReport import_sqlite(const std::filesystem::path& folder, const std::string& url) {
    if (!std::filesystem::exists(database_file(folder))) {
        throw StoreFailure(fmt::format("cannot import {}: there is no such file", database_file(folder).string()));
    }
    const auto source = open_sqlite(folder);
    try {
        PostgresConnection target(url);
        connect_and_migrate(target);
        return {
            copy_rows(source->sql(),
                      "SELECT id, name, token_hash, epoch, forget_us FROM players WHERE id > $1 ORDER BY id LIMIT 500",
                      target, [&](const SqlRow& row) { return copy_player(row, target); }),
            copy_rows(source->sql(),
                      "SELECT number, id, listed, x_player, o_player, started_us, finished_us FROM games"
                      " WHERE number > $1 ORDER BY number LIMIT 500",
                      target, [&](const SqlRow& row) { return copy_game(row, *source, target); })};
    } catch (const StoreFailure& failure) {
        throw StoreFailure(fmt::format("cannot import into PostgreSQL: {}", failure.what()));
    }
}

}  // namespace inarow
