#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "server/platform/db/sql.hpp"

namespace inarow {

class Checker;

inline constexpr int stored_format = 2;

/// Throws StoreFailure.
void refuse_newer_format(int format);

/// A feature's CREATE statements. In them `{key}` is the type of an integer primary key, and `{keyed}` after a
/// transient table has SQLite keep its rows in its primary key.
struct Tables {
    std::string_view common;
    std::string_view sqlite_only;
    std::string_view postgres_only;
    /// Their rows end with the connections that they describe, so SQLite keeps them in memory.
    std::string_view transient;
    /// The tables that `import` copies row for row.
    std::vector<std::string> imported;
    /// Verifies every row, for `inarow-server check`: see Checker.
    std::function<void(Checker&)> check;
};

struct Schema {
    std::vector<Tables> features;
    /// Brings an older format up to date, in the caller's transaction. It calls create_tables() on the way.
    std::function<void(Sql&, const Schema&, int format)> migrate;

    /// Those of PostgreSQL.
    [[nodiscard]] std::vector<std::string> table_names() const;
    void create_tables(Sql& sql) const;
    /// SQLite needs this at every start.
    void create_temporary_tables(Sql& sql) const;
    /// Format 0 is an empty database.
    void upgrade(Sql& sql, int format) const;
};

}  // namespace inarow
