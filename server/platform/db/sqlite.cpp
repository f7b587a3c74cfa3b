#include "server/platform/db/sqlite.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/platform/db/failures.hpp"
#include "server/platform/db/sqlite_connection.hpp"

namespace inarow {
namespace {

namespace fs = std::filesystem;

/// It spells "inar", and marks the file as ours.
constexpr int application_id = 0x696E6172;

class OpenFile {
public:
    explicit OpenFile(const fs::path& path) : descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
        check(descriptor_);
    }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { ::close(descriptor_); }

    /// The lock goes with the process, however that ends.
    void lock() const {
        const int result = ::flock(descriptor_, LOCK_EX | LOCK_NB);
        if (result != 0 && errno == EWOULDBLOCK) throw StoreFailure("its folder is in use by another inarow-server");
        check(result);
    }

    void sync() const { check(::fsync(descriptor_)); }

private:
    static void check(int result) {
        if (result < 0) throw StoreFailure(std::generic_category().message(errno));
    }

    int descriptor_;
};

std::uintmax_t size_or_zero(const fs::path& file) {
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(file, missing);
    return missing ? 0 : size;
}

std::uintmax_t write_ahead_bytes(const fs::path& file) {
    return size_or_zero(file.string() + "-wal");
}

/// Gives 0 for a database with nothing in it yet.
int format_of(Sql& sql) {
    const auto version = sql.run("PRAGMA user_version")[0][0].as<int>();
    refuse_newer_format(version);
    const bool empty = version == 0 && sql.run("SELECT 1 FROM sqlite_schema LIMIT 1").empty();
    if (!empty && (version == 0 || sql.run("PRAGMA application_id")[0][0].integer != application_id)) {
        throw StoreFailure("it is not an inarow database");
    }
    return version;
}

class SqliteDatabase final : public Database {
public:
    SqliteDatabase(std::unique_ptr<OpenFile> lock, const fs::path& file, const Schema& schema)
        : lock_(std::move(lock)), file_(file), sql_(file, SqliteConnection::Access::ReadWrite) {
        sql_.checkpoint_on_close(write_ahead_bytes(file) == 0);
        const int format = format_of(sql_);
        // Reading every page would make start-up grow with the games ever played.
        constexpr std::uintmax_t largest_checked_whole = 16 << 20;
        if (size_or_zero(file) <= largest_checked_whole && sql_.run("PRAGMA quick_check(1)")[0][0].bytes != "ok") {
            throw Damaged("it fails SQLite's check");
        }
        sql_.run_script("PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST");
        if (format < stored_format) {
            sql_.run("BEGIN");
            if (format == 0) sql_.run_script("CREATE TABLE probe (padding BLOB)");
            schema.upgrade(sql_, format);
            sql_.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT", application_id,
                                        stored_format));
        }
        sql_.checkpoint_on_close(true);
        sql_.run_script("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16777216; PRAGMA temp_store = MEMORY");
        schema.create_temporary_tables(sql_);
    }

    Sql& sql() override { return sql_; }
    Cluster* cluster() override { return nullptr; }

    std::unique_ptr<Sql> connect_reader() override {
        return std::make_unique<SqliteConnection>(file_, SqliteConnection::Access::ReadOnly);
    }

    void begin() override { sql_.run("BEGIN"); }
    void commit() override { sql_.run("COMMIT"); }

    void roll_back() noexcept override {
        try {
            sql_.run("ROLLBACK");
        } catch (const StoreFailure&) {
            return;  // After most failures SQLite has rolled back by itself.
        }
    }

    /// SQLite always answers a commit.
    bool was_committed() override { return false; }

    /// The probe is larger than most commits, so that a disk with one free page does not pass it.
    void probe() override {
        sql_.run("INSERT INTO probe VALUES (zeroblob(131072))");
        sql_.run("DELETE FROM probe");
    }

private:
    std::unique_ptr<OpenFile> lock_;
    fs::path file_;
    SqliteConnection sql_;
};

/// Runs `step`, and puts any failure in words that name the file.
template <class Step>
auto naming_failures(std::string_view verb, const fs::path& file, const Step& step) {
    try {
        return step();
    } catch (const Damaged& damage) {
        throw StoreFailure(
            fmt::format("cannot {} {}: it is damaged ({}); restore a backup", verb, file.string(), damage.what()));
    } catch (const StoreFailure& failure) {
        throw StoreFailure(fmt::format("cannot {} {}: {}", verb, file.string(), failure.what()));
    } catch (const fs::filesystem_error& failure) {
        throw StoreFailure(fmt::format("cannot {} {}: {}", verb, file.string(), failure.code().message()));
    }
}

}  // namespace

fs::path database_file(const fs::path& folder) {
    return folder / "inarow.db";
}

std::unique_ptr<Database> open_sqlite(const fs::path& folder, const Schema& schema) {
    const fs::path file = database_file(folder);
    return naming_failures("open", file, [&] {
        if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
        auto lock = std::make_unique<OpenFile>(folder);
        lock->lock();
        // SQLite would take this for a new database, and delete the log.
        if (size_or_zero(file) == 0 && write_ahead_bytes(file) > 0) throw Damaged("only its write-ahead log is left");
        return std::make_unique<SqliteDatabase>(std::move(lock), file, schema);
    });
}

void back_up_sqlite(const fs::path& folder, const fs::path& copy) {
    const fs::path file = database_file(folder);
    naming_failures("back up", file, [&] {
        if (!fs::exists(file)) throw StoreFailure("there is no such file");
        if (fs::exists(copy)) throw StoreFailure(fmt::format("{} exists already", copy.string()));
        SqliteConnection source(file, SqliteConnection::Access::ReadOnly);
        format_of(source);
        // The copy has another name until it is whole, so that a failed backup cannot pass for a good one.
        const fs::path partial = fs::absolute(copy.string() + ".partial");
        fs::remove(partial);
        source.run("VACUUM INTO $1", {partial.string()});
        OpenFile(partial).sync();
        fs::rename(partial, copy);
        OpenFile(partial.parent_path()).sync();
    });
}

}  // namespace inarow
