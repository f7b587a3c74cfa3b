#include "records/saved_text.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <variant>

#include <fmt/format.h>
#include <iconv.h>

#include "protocol/text.hpp"
#include "records/read.hpp"

namespace inarow::records {
namespace {

/// Files with these labels use the wider set. Strict Shift-JIS also has a yen sign in place of SGF's backslash.
std::string iconv_name(const std::string& label) {
    if (label == "gb2312") return "GB18030";
    if (label == "shift_jis" || label == "shift-jis" || label == "sjis") return "CP932";
    return label;
}

/// Returns the text, or else the reason why there is none.
std::variant<std::string, RecordError> to_utf8(std::string bytes, std::string_view charset) {
    const std::string label = fold_typed(charset);
    // To iconv an empty name is the locale's, and a slash starts an option.
    const bool is_name = !label.empty() && label.find('/') == std::string::npos;
    iconv_t converter = is_name ? iconv_open("UTF-8", iconv_name(label).c_str()) : nullptr;
    if (!is_name || reinterpret_cast<std::intptr_t>(converter) == -1) {
        return RecordError(0, fmt::format("{} is not a character set that iconv -l lists", excerpt(charset)));
    }
    std::string text(bytes.size() * 3, '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    // The second call writes a last letter that was held back for an accent to follow.
    const bool converted = iconv(converter, &in, &in_left, &out, &out_left) != static_cast<std::size_t>(-1) &&
                           iconv(converter, nullptr, nullptr, &out, &out_left) != static_cast<std::size_t>(-1);
    iconv_close(converter);
    text.resize(text.size() - out_left);
    if (converted) return text;
    return RecordError(1 + static_cast<int>(std::ranges::count(text, '\n')),
                       fmt::format("this is not text in {}; try another --encoding", excerpt(charset)));
}

bool is_utf8(std::string_view bytes) {
    return std::holds_alternative<std::string>(to_utf8(std::string(bytes), "UTF-8"));
}

/// The character set to convert the file from. That must happen before parsing, because in Chinese and Japanese sets
/// a character's second byte can be `]` or `\`.
std::string_view declared_charset(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
    const std::size_t property = bytes.find("CA[");
    // Editors save as UTF-8 and leave the old label in place.
    if (property == std::string_view::npos || is_utf8(bytes)) return {};
    const std::string_view value = bytes.substr(property + 3, 32);
    return value.substr(0, value.find(']'));
}

}  // namespace

SavedText decode_saved(std::string_view bytes, std::string_view encoding) {
    std::variant<std::string, RecordError> converted;
    if (const auto charset = encoding.empty() ? declared_charset(bytes) : encoding; !charset.empty()) {
        converted = to_utf8(std::string(bytes), charset);
        if (const auto* text = std::get_if<std::string>(&converted)) {
            bytes = *text;
        } else if (!encoding.empty()) {
            throw std::get<RecordError>(converted);
        }
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    if (bytes.ends_with('\x1A')) bytes.remove_suffix(1);

    std::string text;
    text.reserve(bytes.size());
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (bytes[i] != '\r') {
            text += bytes[i];
        } else if (!bytes.substr(i + 1).starts_with('\n')) {
            text += '\n';
        }
    }
    return {std::move(text), is_utf8(bytes)};
}

bool is_binary(std::string_view text) {
    return std::ranges::any_of(text, [](char c) { return static_cast<unsigned char>(c) < '\a'; });
}

std::optional<Line> Lines::next() {
    while (!rest_.empty()) {
        const std::string_view raw = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(rest_.size(), raw.size() + 1));
        ++number_;
        std::string folded = fold_typed(raw);
        folded.resize(std::min({folded.size(), folded.find('#'), folded.find("//")}));
        if (folded.find_first_not_of(list_separators) != std::string::npos) {
            return Line{number_, raw, std::move(folded)};
        }
    }
    return std::nullopt;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::optional<int> parse_integer(std::string_view text) {
    constexpr std::size_t max_length = 9;  // Sums of such numbers cannot overflow.
    if (text.empty() || text.size() > max_length) return std::nullopt;
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::string_view without_move_number(std::string_view word) {
    const std::size_t end = word.find_first_not_of("0123456789");
    const bool numbered = end != 0 && end != std::string_view::npos && (word[end] == '.' || word[end] == ')');
    return numbered ? word.substr(end + 1) : word;
}

std::string shown_text(std::string_view text) {
    constexpr std::size_t longest = 400;
    const std::string_view start = first_code_points(text, longest);
    return printable(start) + (start.size() < text.size() ? "..." : "");
}

std::string excerpt(std::string_view text) {
    const std::string_view shown = first_code_points(text, 24);
    return fmt::format("\"{}{}\"", shown, shown.size() < text.size() ? "..." : "");
}

}  // namespace inarow::records
