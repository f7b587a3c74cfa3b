// Copies a SQLite store into PostgreSQL. What is there already is left alone, so an import can be repeated.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "server/platform/db/schema.hpp"

namespace inarow::migration {

struct ImportCount {
    std::size_t copied = 0;
    std::size_t present = 0;
};

struct ImportReport {
    ImportCount players;
    ImportCount games;
};

/// No server may be using the folder. Throws StoreFailure.
ImportReport import_sqlite(const std::filesystem::path& folder, const std::string& url, const Schema& schema);

}  // namespace inarow::migration
