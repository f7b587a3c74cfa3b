#include "server/platform/db/sqlite.hpp"

#include <set>

#include <fmt/format.h>

#include "server/platform/db/disk_reserve.hpp"
#include "server/platform/db/failures.hpp"
#include "server/platform/db/sqlite_files.hpp"
#include "server/platform/db/write_ahead_log.hpp"
#include "server/platform/log.hpp"

namespace inarow {
namespace {

namespace fs = std::filesystem;

void upgrade_sqlite(Sql& sql, const Schema& schema, int format) {
    sql.run("BEGIN");
    if (format == 0) sql.run_script("CREATE TABLE probe (padding BLOB)");
    // It has a row from a server's start to its clean stop, which is when the write-ahead log must be there.
    if (format < 2) sql.run_script("CREATE TABLE running (server INTEGER)");
    schema.upgrade(sql, format);
    sql.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT", sqlite_application_id,
                               stored_format));
}

/// No kill leaves an empty database behind, so an empty one is always a loss.
void create_database(const fs::path& file, const Schema& schema) {
    const PartialFile partial(file);
    {
        SqliteConnection sql(partial.path(), SqliteConnection::Access::ReadWrite);
        sql.run("PRAGMA synchronous = OFF");
        upgrade_sqlite(sql, schema, 0);
    }
    partial.complete();
}

/// Earlier versions left their files readable by all. The group keeps what an operator may have given it.
void hide_from_other_users(const fs::path& file) {
    for (const fs::path& each : {file, write_ahead_log_of(file), log_index_of(file)}) {
        std::error_code missing_or_not_ours;
        fs::permissions(each, fs::perms::others_all, fs::perm_options::remove, missing_or_not_ours);
    }
}

/// A broken page is a reason to refuse the whole file. A wrong entry in an index can only hide one row.
void check_pages(Sql& sql) {
    const std::string problem = sql.run("PRAGMA integrity_check(1)")[0][0].bytes;
    if (problem == "ok") return;
    if (sql.run("PRAGMA quick_check(1)")[0][0].bytes != "ok") throw Unreadable("it fails SQLite's check");
    report_failure("some game or player cannot be found", Unreadable(problem));
}

class SqliteDatabase final : public Database {
public:
    SqliteDatabase(std::unique_ptr<OpenFile> lock, const fs::path& file, const Schema& schema, WhenFull when_full)
        : lock_(std::move(lock)),
          file_(file),
          reserve_(file.parent_path(), when_full == WhenFull::Prune),
          sql_(file, SqliteConnection::Access::ReadWrite) {
        const bool has_log = size_or_zero(write_ahead_log_of(file)) > 0;
        sql_.checkpoint_on_close(!has_log);
        reserve_.spend_if_full();
        const int format = read_sqlite_format(sql_);
        // Reading every page would make start-up grow with the games ever played.
        constexpr std::uintmax_t largest_checked_whole = 16 << 20;
        if (size_or_zero(file) <= largest_checked_whole) check_pages(sql_);
        if (format == stored_format) verify_sqlite_columns(sql_, schema);
        hide_from_other_users(file);
        sql_.run_script("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
        if (format < stored_format) upgrade_sqlite(sql_, schema, format);
        // The tables that a migration drops hold names, so their pages were overwritten. That is too slow for moves.
        sql_.run_script("PRAGMA secure_delete = FAST");
        sql_.checkpoint_on_close(true);
        page_size_ = sql_.run("PRAGMA page_size")[0][0].as<std::uintmax_t>();
        sql_.run_script(fmt::format(
            "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16777216; PRAGMA wal_autocheckpoint = {};"
            "PRAGMA temp_store = MEMORY",
            reserve_.longest_log() / page_size_));
        // The unfinished games are in memory and listings have a cache of their own, so half the usual is enough.
        sql_.run_script("PRAGMA cache_size = -1000");
        schema.create_temporary_tables(sql_);
        if (!has_log && !sql_.run("SELECT 1 FROM running").empty()) {
            log::warning(
                fmt::format("the last server did not stop cleanly, yet {} is gone. Unless another SQLite "
                            "program has opened the database since, the latest moves are lost",
                            write_ahead_log_of(file).string()));
        }
        try_to_run("BEGIN; DELETE FROM running; INSERT INTO running VALUES (0); COMMIT");
        make_room();
    }
    SqliteDatabase(const SqliteDatabase&) = delete;
    SqliteDatabase& operator=(const SqliteDatabase&) = delete;
    ~SqliteDatabase() override { try_to_run("DELETE FROM running"); }

    Sql& sql() override { return sql_; }
    Cluster* cluster() override { return nullptr; }

    std::unique_ptr<Sql> connect_reader() override {
        auto reader = std::make_unique<SqliteConnection>(file_, SqliteConnection::Access::ReadOnly);
        // SQLite opens the log only when it first reads.
        reader->run("SELECT 1 FROM sqlite_schema LIMIT 1");
        return reader;
    }

    bool empty_log() override {
        // A backup that is running keeps the log in use, and is not waited for.
        const auto usual_wait = sql_.run("SELECT * FROM pragma_busy_timeout")[0][0].as<int>();
        sql_.run_script("PRAGMA busy_timeout = 20");
        try_to_run("PRAGMA wal_checkpoint(TRUNCATE)");
        sql_.run_script(fmt::format("PRAGMA busy_timeout = {}", usual_wait));
        const bool is_empty = size_or_zero(write_ahead_log_of(file_)) == 0;
        // After a kill, an empty log would be taken for a lost one.
        try_to_run("UPDATE running SET server = server + 1");
        return is_empty;
    }

    void begin() override { sql_.run("BEGIN"); }

    void commit() override {
        try {
            sql_.run("COMMIT");
        } catch (const Outage& failure) {
            if (sql_.failed_in_writing()) throw;
            roll_back();
            throw CommitUnknown(failure.what());
        }
    }

    void roll_back() noexcept override {
        try {
            sql_.run("ROLLBACK");
        } catch (const StoreFailure&) {
            return;  // After most failures SQLite has rolled back by itself.
        }
    }

    /// This connection has forgotten the commit, but a restart could find it in the log until another replaces it.
    bool was_committed() override {
        probe();
        return false;
    }

    /// The probe is larger than most commits, so that a disk with one free page does not pass it.
    Continuity probe() override {
        reserve_.spend_if_full();
        make_room();
        sql_.run("INSERT INTO probe VALUES (zeroblob(131072))");
        sql_.run("DELETE FROM probe");
        return Continuity::Unbroken;
    }

private:
    void try_to_run(const std::string& script) noexcept {
        try {
            sql_.run_script(script);
        } catch (const StoreFailure&) {
            roll_back();
        }
    }

    /// After a checkpoint the log is written from its beginning again, in space that it has already.
    void make_room() {
        try_to_run("PRAGMA wal_checkpoint");
        reserve_.take_if_plenty();
        constexpr std::uintmax_t unlimited = 1'073'741'823;
        const auto room = reserve_.room_to_grow();
        const auto pages = sql_.run("PRAGMA page_count")[0][0].as<std::uintmax_t>();
        sql_.run_script(fmt::format("PRAGMA max_page_count = {}",
                                    room ? std::min(pages + (*room / page_size_), unlimited) : unlimited));
    }

    std::unique_ptr<OpenFile> lock_;
    fs::path file_;
    DiskReserve reserve_;
    SqliteConnection sql_;
    std::uintmax_t page_size_ = 0;
};

}  // namespace

fs::path database_file(const fs::path& folder) {
    return folder / "inarow.db";
}

void verify_sqlite_columns(Sql& sql, const Schema& schema) {
    const auto columns_of = [](Sql& database) {
        std::set<std::string> columns;
        for (SqlRow& row : database.run("SELECT tables.name || '.' || columns.name || ' ' || columns.type"
                                        " FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns"
                                        " WHERE tables.type = 'table'")) {
            columns.insert(std::move(row[0].bytes));
        }
        return columns;
    };
    SqliteConnection model("/model", SqliteConnection::Access::InMemory);
    upgrade_sqlite(model, schema, 0);
    const auto present = columns_of(sql);
    for (const std::string& column : columns_of(model)) {
        if (!present.contains(column)) throw Unreadable("it lacks the column " + column);
    }
}

std::unique_ptr<Database> open_sqlite(const fs::path& folder, const Schema& schema, WhenFull when_full) {
    const fs::path file = database_file(folder);
    std::unique_ptr<Database> database;
    naming_failures("open " + file.string(), [&] {
        if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
        auto lock = std::make_unique<OpenFile>(folder);
        lock->lock();
        if (!fs::exists(fs::symlink_status(file)) && size_or_zero(write_ahead_log_of(file)) == 0) {
            create_database(file, schema);
        } else {
            verify_database_files(file);
        }
        database = std::make_unique<SqliteDatabase>(std::move(lock), file, schema, when_full);
    });
    return database;
}

}  // namespace inarow
