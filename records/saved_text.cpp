#include "records/saved_text.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include <fmt/format.h>
#include <iconv.h>

#include "protocol/text.hpp"

namespace inarow::records {
namespace {

std::optional<std::string> to_utf8(std::string bytes, const std::string& charset) {
    iconv_t converter = iconv_open("UTF-8", charset.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string text(bytes.size() * 3, '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    const bool converted = iconv(converter, &in, &in_left, &out, &out_left) != static_cast<std::size_t>(-1);
    iconv_close(converter);
    if (!converted) return std::nullopt;
    text.resize(text.size() - out_left);
    return text;
}

/// The character set to convert the file from. That must happen before parsing, because in Chinese and Japanese sets
/// a character's second byte can be `]` or `\`.
std::optional<std::string> declared_charset(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
    const std::size_t property = bytes.find("CA[");
    // Editors save as UTF-8 and leave the old label in place.
    if (property == std::string_view::npos || to_utf8(std::string(bytes), "UTF-8")) return std::nullopt;
    const std::string_view value = bytes.substr(property + 3, 32);
    const std::string name = fold_typed(value.substr(0, value.find(']')));
    return name == "gb2312" ? "GB18030" : name;  // Files with this label use the wider set.
}

}  // namespace

std::string decode_saved(std::string_view bytes) {
    std::optional<std::string> converted;
    if (const auto charset = declared_charset(bytes)) converted = to_utf8(std::string(bytes), *charset);
    if (converted) bytes = *converted;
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
    return text;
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

std::string excerpt(std::string_view text) {
    const std::string_view shown = first_code_points(text, 24);
    return fmt::format("\"{}{}\"", shown, shown.size() < text.size() ? "..." : "");
}

}  // namespace inarow::records
