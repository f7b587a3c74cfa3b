// The default store: one SQLite database in a folder that one server has to itself.
#pragma once

#include <filesystem>
#include <memory>

#include "server/platform/db/database.hpp"
#include "server/platform/db/schema.hpp"

namespace inarow {

std::filesystem::path database_file(const std::filesystem::path& folder);

/// No checksum covers the text that defines the tables, so this compares them with a new database's. Throws Unreadable.
void verify_sqlite_columns(Sql& sql, const Schema& schema);

/// What a server can do about a full disk.
enum class WhenFull : std::uint8_t { Wait, Prune };

/// Makes the folder and the database if need be. Throws StoreFailure, and changes nothing, if the folder is in use
/// or the database is newer, damaged or another program's.
std::unique_ptr<Database> open_sqlite(const std::filesystem::path& folder, const Schema& schema,
                                      WhenFull when_full = WhenFull::Wait);

}  // namespace inarow
