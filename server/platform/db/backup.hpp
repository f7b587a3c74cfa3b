#pragma once

#include <filesystem>

namespace inarow {

/// Writes a consistent copy of a SQLite database to a new file, or leaves nothing. A server may be running.
void back_up_sqlite(const std::filesystem::path& file, const std::filesystem::path& copy);

}  // namespace inarow
