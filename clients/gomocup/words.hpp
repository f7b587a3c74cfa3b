#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// Reads the text of the Gomocup protocol.
namespace inarow::gomocup {

/// This is thrown for a command that cannot be obeyed, which has changed nothing.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Reads up to a CR or LF, so CRLF gives an empty line too. Of a very long line only the start is kept.
std::optional<std::string> read_line(std::istream& in);

/// Splits at spaces and commas, folds to lower case, and drops a byte order mark.
std::vector<std::string> words_of(std::string_view line);

std::optional<std::int64_t> parse_number(std::string_view word);

}  // namespace inarow::gomocup
