// SQLite takes a write-ahead log that is missing, cut or damaged for one that ends there, and says nothing. This reads
// the log and its index first. Their layouts are part of SQLite's documented file format.
#pragma once

#include <filesystem>

namespace inarow {

std::filesystem::path write_ahead_log_of(const std::filesystem::path& database);
std::filesystem::path log_index_of(const std::filesystem::path& database);

/// Throws StoreFailure if the index counts commits that the log has lost. Without an index it can only warn.
/// Call it before this process opens the database, since closing the index would drop SQLite's locks on it.
void verify_write_ahead_log(const std::filesystem::path& database);

}  // namespace inarow
