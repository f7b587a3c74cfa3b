#include "server/platform/db/sqlite_files.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/platform/db/failures.hpp"
#include "server/platform/db/schema.hpp"
#include "server/platform/db/write_ahead_log.hpp"

namespace inarow {
namespace {

namespace fs = std::filesystem;

int checked(int result) {
    if (result < 0) throw StoreFailure(std::generic_category().message(errno));
    return result;
}

/// A backup says so in its header, until a server first opens it.
bool has_never_had_a_log(const fs::path& file) {
    constexpr int offset_of_write_version = 18;
    return std::ifstream(file, std::ios::binary).seekg(offset_of_write_version).get() == 1;
}

bool is_writable(const fs::path& path) {
    return ::access(path.c_str(), W_OK) == 0;
}

}  // namespace

OpenFile::OpenFile(const fs::path& path, Mode mode)
    : descriptor_(
          checked(::open(path.c_str(), O_CLOEXEC | (mode == Mode::Read ? O_RDONLY : O_WRONLY | O_CREAT), 0600))) {}

OpenFile::~OpenFile() {
    ::close(descriptor_);
}

void OpenFile::lock() const {
    const int result = ::flock(descriptor_, LOCK_EX | LOCK_NB);
    if (result != 0 && errno == EWOULDBLOCK) throw StoreFailure("its folder is in use by another inarow-server");
    checked(result);
}

void OpenFile::sync() const {
    checked(::fsync(descriptor_));
}

bool OpenFile::allocate(std::uintmax_t bytes) const {
    return ::posix_fallocate(descriptor_, 0, static_cast<off_t>(bytes)) == 0;
}

std::uintmax_t size_or_zero(const fs::path& file) {
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(file, missing);
    return missing ? 0 : size;
}

PartialFile::PartialFile(const fs::path& final_path)
    : final_path_(fs::absolute(final_path)),
      path_(final_path_.string() + ".partial"),
      journal_(path_.string() + "-journal") {
    remove();
}

void PartialFile::complete() const {
    OpenFile(path_).sync();
    fs::rename(path_, final_path_);
    OpenFile(path_.parent_path()).sync();
}

void PartialFile::remove() const noexcept {
    ::unlink(path_.c_str());
    ::unlink(journal_.c_str());
}

void verify_database_files(const fs::path& file) {
    const bool has_log = size_or_zero(write_ahead_log_of(file)) > 0;
    if (size_or_zero(file) == 0) {
        // SQLite would take this for a new database, and delete the log.
        if (has_log) throw Unreadable("only its write-ahead log is left");
        if (!fs::exists(file)) throw StoreFailure("there is no such file");
        throw StoreFailure("it is empty; restore a backup, or delete it to start with no games");
    }
    if (has_log && has_never_had_a_log(file)) {
        throw StoreFailure(fmt::format("{} is left from another database; restore a backup into an empty folder",
                                       write_ahead_log_of(file).filename().string()));
    }
    verify_write_ahead_log(file);
}

int read_sqlite_format(Sql& sql) {
    const auto format = sql.run("PRAGMA user_version")[0][0].as<int>();
    refuse_newer_format(format);
    if (format <= 0 || sql.run("PRAGMA application_id")[0][0].integer != sqlite_application_id) {
        throw StoreFailure("it is not an inarow database");
    }
    return format;
}

ReadOnlySqlite::ReadOnlySqlite(const fs::path& file) {
    using enum SqliteConnection::Access;
    verify_database_files(file);
    const fs::path folder = fs::absolute(file).parent_path();
    const bool may_be_in_use = fs::exists(write_ahead_log_of(file)) && fs::exists(log_index_of(file));
    if (may_be_in_use || (is_writable(folder) && is_writable(file))) {
        sql_.emplace(file, ReadOnly);
        return;
    }
    // SQLite cannot make the files that it locks, so the folder's lock keeps a server from starting meanwhile.
    folder_lock_.emplace(folder).lock();
    sql_.emplace(file, size_or_zero(write_ahead_log_of(file)) > 0 ? WithoutIndex : WithoutLog);
}

void naming_failures(std::string_view task, const std::function<void()>& step) {
    try {
        step();
    } catch (const Unreadable& damage) {
        throw StoreFailure(fmt::format("cannot {}: it is damaged ({}); restore a backup", task, damage.what()));
    } catch (const StoreFailure& failure) {
        throw StoreFailure(fmt::format("cannot {}: {}", task, failure.what()));
    } catch (const fs::filesystem_error& failure) {
        throw StoreFailure(fmt::format("cannot {}: {}", task, failure.code().message()));
    }
}

}  // namespace inarow
