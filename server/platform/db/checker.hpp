// `inarow-server check`: each feature says in Tables::check how its rows are verified.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "server/platform/db/record.hpp"
#include "server/platform/db/schema.hpp"

namespace inarow {

/// Reads one snapshot of a store, a few rows at a time, and goes on past whatever is damaged.
class Checker {
public:
    using Report = std::function<void(std::string_view problem)>;
    using Verify = std::function<void(const SqlRow&)>;
    using Name = std::function<std::string(const SqlRow&)>;

    Checker(Sql& sql, Report report) : sql_(sql), report_(std::move(report)) {}

    /// Gives those columns of each row to `verify`, which may query sql(), and throws Damaged for a bad row.
    /// A report names the row by the number in its first column, or by `name`.
    void rows(std::string_view table, std::string_view columns, const Verify& verify, const Name& name = {});

    /// For a table whose `record` is stored under the key of its `id`.
    template <class Record>
    void records(std::string_view table) {
        rows(table, "id, record",
             [](const SqlRow& row) { stored::decode<Record>(row[1].bytes, {row[0].as<std::uint64_t>()}); });
    }

    /// Throws Damaged with that reason, unless it holds.
    static void require(bool holds, const char* otherwise);

    [[nodiscard]] Sql& sql() const { return sql_; }
    void report(std::string_view problem);

    struct Totals {
        std::uint64_t rows = 0;
        std::uint64_t problems = 0;
        int format = stored_format;
    };
    [[nodiscard]] Totals totals() const { return totals_; }

private:
    Sql& sql_;
    Report report_;
    Totals totals_;
};

// Both change nothing, and servers may be running. They throw StoreFailure if the store cannot be opened.
// An older format has no checksums, so only SQLite's own structure is verified in it.
Checker::Totals check_sqlite(const std::filesystem::path& file, const Schema& schema, const Checker::Report& report);
Checker::Totals check_postgres(const std::string& url, const Schema& schema, const Checker::Report& report);

}  // namespace inarow
