#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace inarow {

struct ImportCount {
    std::size_t copied = 0;
    std::size_t present = 0;  ///< Already in PostgreSQL, and left as they are there.
};

struct ImportReport {
    ImportCount players;
    ImportCount games;
};

/// Copies a stopped SQLite server's players and games. Each game arrives whole or not at all, so an import that
/// was cut short is finished by running it again. Throws StoreFailure.
ImportReport import_sqlite(const std::filesystem::path& folder, const std::string& url);

}  // namespace inarow
