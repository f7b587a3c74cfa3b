// Text handling that the three formats share.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inarow::records {

/// UTF-8 with LF line ends and no byte order mark. It converts UTF-16, and the character set that an SGF file names;
/// other bytes stay as they are.
std::string decode_saved(std::string_view bytes);

struct Line {
    int number = 0;
    std::string_view raw;
    std::string folded;  ///< As by fold_typed, less any `#` or `//` comment. Never empty.
};

/// Goes through the lines that are neither blank nor a comment.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    std::optional<Line> next();

private:
    std::string_view rest_;
    int number_ = 0;
};

inline constexpr std::string_view list_separators = " \t,;\"'";

/// The pieces between separators, less the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = list_separators);

std::optional<int> parse_integer(std::string_view text);

/// The start of `text` in quotes, for an error.
std::string excerpt(std::string_view text);

}  // namespace inarow::records
