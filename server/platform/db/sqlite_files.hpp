// What serving, backing up and checking a SQLite store have in common.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

#include "server/platform/db/sqlite_connection.hpp"

namespace inarow {

/// It spells "inar", and marks the file as ours.
inline constexpr int sqlite_application_id = 0x696E6172;

/// A file or a folder. Every call may throw StoreFailure.
class OpenFile {
public:
    enum class Mode : std::uint8_t { Read, Create };

    explicit OpenFile(const std::filesystem::path& path, Mode mode = Mode::Read);
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile();

    /// The lock goes with the process, however that ends.
    void lock() const;
    void sync() const;
    [[nodiscard]] bool allocate(std::uintmax_t bytes) const;

private:
    int descriptor_;
};

std::uintmax_t size_or_zero(const std::filesystem::path& file);

/// A file has another name until it is whole, so that an unfinished one cannot pass for a good one.
class PartialFile {
public:
    explicit PartialFile(const std::filesystem::path& final_path);
    PartialFile(const PartialFile&) = delete;
    PartialFile& operator=(const PartialFile&) = delete;
    ~PartialFile() { remove(); }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    void complete() const;
    /// A signal handler may call this.
    void remove() const noexcept;

private:
    std::filesystem::path final_path_;
    std::filesystem::path path_;
    std::filesystem::path journal_;
};

/// Throws StoreFailure for the losses that SQLite would pass over in silence. Call it before opening the database.
void verify_database_files(const std::filesystem::path& file);

/// Throws StoreFailure unless the database is ours, and not newer than this program.
int read_sqlite_format(Sql& sql);

/// A database that a server may be using, or that lies where nothing can be written.
class ReadOnlySqlite {
public:
    explicit ReadOnlySqlite(const std::filesystem::path& file);

    Sql& sql() { return *sql_; }

private:
    std::optional<OpenFile> folder_lock_;
    std::optional<SqliteConnection> sql_;
};

/// Runs `step`, and puts any failure in words that say what could not be done.
void naming_failures(std::string_view task, const std::function<void()>& step);

}  // namespace inarow
