#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "server/platform/db/sql.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace inarow {

class SqliteConnection final : public Sql {
public:
    enum class Access : std::uint8_t {
        ReadWrite,
        ReadOnly,
        // These two read without locks or new files, so nobody may be writing.
        WithoutIndex,
        WithoutLog,
        /// A new database that has no file.
        InMemory,
    };

    SqliteConnection(const std::filesystem::path& file, Access access);

    [[nodiscard]] Dialect dialect() const override { return Dialect::Sqlite; }
    SqlRows execute(std::string_view statement, SqlArguments arguments) override;
    void for_each(const std::string& query, const std::function<void(const SqlRow&)>& visit) override;
    void run_script(const std::string& script) override;

    /// Closing normally moves the write-ahead log into the database, which changes both files.
    void checkpoint_on_close(bool wanted);
    /// Whether the last failure was of a write. A commit that fails at any later step may be on the disk.
    [[nodiscard]] bool failed_in_writing() const;

private:
    struct Closer {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    sqlite3_stmt* prepared(std::string_view statement);
    void check(int code);

    std::unique_ptr<sqlite3, Closer> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, Closer>, std::less<>> statements_;
    int last_failure_ = 0;
};

}  // namespace inarow
