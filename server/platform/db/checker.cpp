#include "server/platform/db/checker.hpp"

#include <ranges>

#include <fmt/format.h>

#include "server/platform/db/failures.hpp"
#include "server/platform/db/postgres.hpp"
#include "server/platform/db/postgres_connection.hpp"
#include "server/platform/db/sqlite.hpp"
#include "server/platform/db/sqlite_files.hpp"

namespace inarow {
namespace {

Checker::Totals check_features(Checker& checker, const Schema& schema, int format) {
    for (const Tables& tables : schema.features) {
        if (format == stored_format && tables.check) tables.check(checker);
    }
    Checker::Totals totals = checker.totals();
    totals.format = format;
    return totals;
}

/// This finds pages that are broken or lost, and indexes that differ from their tables.
void check_sqlite_structure(Checker& checker) {
    try {
        checker.sql().for_each("PRAGMA integrity_check", [&](const SqlRow& row) {
            for (const auto part : std::views::split(row[0].bytes, '\n')) {
                const std::string_view line(part.begin(), part.end());
                if (line != "ok" && !line.starts_with("***")) checker.report(fmt::format("SQLite: {}", line));
            }
        });
    } catch (const Unreadable& damage) {
        checker.report(fmt::format("SQLite: {}", damage.what()));
    }
}

}  // namespace

void Checker::rows(std::string_view table, std::string_view columns, const Verify& verify, const Name& name) {
    // In PostgreSQL a failed statement would end the snapshot.
    const bool needs_savepoint = sql_.dialect() == Dialect::Postgres;
    if (needs_savepoint) sql_.run_script("SAVEPOINT scan");
    try {
        sql_.for_each(fmt::format("SELECT {} FROM {}", columns, table), [&](const SqlRow& row) {
            ++totals_.rows;
            try {
                verify(row);
            } catch (const Damaged& damage) {
                report(fmt::format("{} {}: {}", table, name ? name(row) : std::to_string(row[0].as<std::int64_t>()),
                                   damage.what()));
            }
        });
    } catch (const Outage&) {
        throw;
    } catch (const StoreFailure& failure) {
        report(fmt::format("{}: cannot be read to its end: {}", table, failure.what()));
        if (needs_savepoint) sql_.run_script("ROLLBACK TO scan");
    }
}

void Checker::require(bool holds, const char* otherwise) {
    if (!holds) throw Damaged(otherwise);
}

void Checker::report(std::string_view problem) {
    ++totals_.problems;
    report_(problem);
}

Checker::Totals check_sqlite(const std::filesystem::path& file, const Schema& schema, const Checker::Report& report) {
    Checker::Totals totals;
    naming_failures("check " + file.string(), [&] {
        ReadOnlySqlite database(file);
        database.sql().run("BEGIN");
        const int format = read_sqlite_format(database.sql());
        Checker checker(database.sql(), report);
        check_sqlite_structure(checker);
        if (format == stored_format) verify_sqlite_columns(database.sql(), schema);
        totals = check_features(checker, schema, format);
    });
    return totals;
}

Checker::Totals check_postgres(const std::string& url, const Schema& schema, const Checker::Report& report) {
    Checker::Totals totals;
    naming_failures("check the PostgreSQL database", [&] {
        PostgresConnection sql(url, PostgresConnection::Host::Any);
        sql.connect();
        sql.lift_time_limits();
        sql.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
        const int format = read_postgres_format(sql);
        if (format == 0) throw StoreFailure("it has no tables of inarow's");
        Checker checker(sql, report);
        totals = check_features(checker, schema, format);
    });
    return totals;
}

}  // namespace inarow
