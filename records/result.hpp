// Results as files state them.
#pragma once

#include <optional>
#include <string_view>

#include "records/record.hpp"

namespace inarow::records {

// Both take the result of fold_typed.

/// Reads a score such as "1-0", "0:1" or "1/2-1/2".
std::optional<Conclusion> parse_score(std::string_view word);

/// Reads a score, SGF's "B+R", or words in English, Chinese, Japanese or Korean, such as "White wins on time".
/// Returns none unless the text says plainly who won, or that nobody did.
std::optional<Conclusion> parse_result(std::string_view folded);

}  // namespace inarow::records
