// Text handling that the formats share.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inarow::records {

struct SavedText {
    std::string text;  ///< It has LF line ends and no byte order mark.
    bool is_utf8 = true;
};

/// Converts to UTF-8 from `encoding`, or else from UTF-16 or the character set that an SGF file names. No character
/// set is guessed: other bytes stay as they are.
SavedText decode_saved(std::string_view bytes, std::string_view encoding);

/// Whether it has control characters that no text file has.
bool is_binary(std::string_view text);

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

/// Less a start such as "12." or "12)".
std::string_view without_move_number(std::string_view word);

/// A name or a remark, made printable and cut to a length that can be shown.
std::string shown_text(std::string_view text);

/// The start of `text` in quotes, for an error.
std::string excerpt(std::string_view text);

}  // namespace inarow::records
