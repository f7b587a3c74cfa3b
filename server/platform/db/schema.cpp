#include "server/platform/db/schema.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "server/platform/db/failures.hpp"
#include "server/platform/log.hpp"

namespace inarow {
namespace {

void create(Sql& sql, std::string_view statements) {
    if (statements.empty()) return;
    // Only this spelling makes the key SQLite's own row id.
    const char* key = sql.dialect() == Dialect::Sqlite ? "INTEGER PRIMARY KEY" : "bigint PRIMARY KEY";
    const char* keyed = sql.dialect() == Dialect::Sqlite ? "WITHOUT ROWID" : "";
    sql.run_script(fmt::format(fmt::runtime(statements), fmt::arg("key", key), fmt::arg("keyed", keyed)));
}

}  // namespace

void refuse_newer_format(int format) {
    if (format <= stored_format) return;
    throw StoreFailure(
        fmt::format("it has format {}, from a newer inarow; this one reads formats up to {}", format, stored_format));
}

std::vector<std::string> Schema::table_names() const {
    constexpr std::string_view opening = "CREATE TABLE ";
    std::vector<std::string> names;
    for (const Tables& tables : features) {
        for (std::string_view rest : {tables.common, tables.postgres_only, tables.transient}) {
            while (rest.find(opening) != std::string_view::npos) {
                rest.remove_prefix(rest.find(opening) + opening.size());
                names.emplace_back(rest.substr(0, rest.find_first_of(" (")));
            }
        }
    }
    return names;
}

void Schema::create_tables(Sql& sql) const {
    for (const Tables& tables : features) {
        create(sql, tables.common);
        if (sql.dialect() == Dialect::Postgres) create(sql, tables.transient);
        create(sql, sql.dialect() == Dialect::Sqlite ? tables.sqlite_only : tables.postgres_only);
    }
}

void Schema::create_temporary_tables(Sql& sql) const {
    for (const Tables& tables : features) {
        create(sql, boost::replace_all_copy(std::string(tables.transient), "CREATE TABLE", "CREATE TEMP TABLE"));
    }
}

void Schema::upgrade(Sql& sql, int format) const {
    if (format == 0) return create_tables(sql);
    log::info(fmt::format("migrating the database from format {} to {}", format, stored_format));
    migrate(sql, *this, format);
}

}  // namespace inarow
