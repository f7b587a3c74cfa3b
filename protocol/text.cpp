#include "protocol/text.hpp"

#include <algorithm>
#include <array>

namespace inarow {
namespace {

constexpr char32_t broken_byte = 0xffffffff;

struct Character {
    char32_t code;
    std::string_view bytes;
};

/// Removes the first character of a text that is not empty, or else its first byte, as `broken_byte`.
Character take_character(std::string_view& text) {
    const auto take = [&](char32_t code, std::size_t length) {
        const Character taken{code, text.substr(0, length)};
        text.remove_prefix(length);
        return taken;
    };
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return take(lead, 1);

    const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc0 || lead > 0xf4 || text.size() < length) return take(broken_byte, 1);
    char32_t code = lead & (0x7fU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        const auto next = static_cast<unsigned char>(text[i]);
        if ((next & 0xc0U) != 0x80) return take(broken_byte, 1);
        code = code << 6 | (next & 0x3fU);
    }
    constexpr std::array<char32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < least_of_length[length] || code > 0x10ffff || surrogate) return take(broken_byte, 1);
    return take(code, length);
}

bool is_blank(char32_t code) {
    if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r');
    return code == 0xa0 || (code >= 0x2000 && code <= 0x200b) || code == 0x202f || code == 0x205f || code == 0x3000 ||
           code == 0xfeff;
}

bool is_unprintable(char32_t code) {
    const bool control = code < 0x20 || (code >= 0x7f && code <= 0x9f);
    const bool line_break = code == 0x2028 || code == 0x2029;
    const bool direction_override = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return control || line_break || direction_override || code == broken_byte;
}

char32_t fold_character(char32_t code) {
    constexpr char32_t full_width_offset = 0xff01 - '!';
    if (code >= 0xff01 && code <= 0xff5e) code -= full_width_offset;
    if (code >= 'A' && code <= 'Z') return code - 'A' + 'a';
    if (code == 0x3001) return ',';
    return code >= 0x80 && is_blank(code) ? ' ' : code;
}

std::string replace_characters(std::string_view text, bool (*unwanted)(char32_t)) {
    std::string replaced;
    replaced.reserve(text.size());
    while (!text.empty()) {
        const Character next = take_character(text);
        replaced += unwanted(next.code) ? "\xef\xbf\xbd" : next.bytes;
    }
    return replaced;
}

}  // namespace

std::string fold_typed(std::string_view text) {
    const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); };
    if (std::ranges::all_of(text, is_plain)) return std::string(text);

    std::string folded;
    for (text = trim_spaces(text); !text.empty();) {
        const Character next = take_character(text);
        if (const char32_t code = fold_character(next.code); code < 0x80) {
            folded += static_cast<char>(code);
        } else {
            folded += next.bytes;
        }
    }
    return folded;
}

std::string printable(std::string_view text) {
    return replace_characters(text, is_unprintable);
}

bool is_printable(std::string_view text) {
    while (!text.empty()) {
        if (is_unprintable(take_character(text).code)) return false;
    }
    return true;
}

std::string valid_utf8(std::string_view text) {
    return replace_characters(text, [](char32_t code) { return code == broken_byte; });
}

std::string_view trim_spaces(std::string_view text) {
    std::size_t begin = text.size();
    std::size_t end = text.size();
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t offset = text.size() - rest.size();
        if (is_blank(take_character(rest).code)) continue;
        begin = std::min(begin, offset);
        end = text.size() - rest.size();
    }
    return text.substr(begin, end - begin);
}

std::size_t count_code_points(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) take_character(text);
    return count;
}

std::string_view first_code_points(std::string_view text, std::size_t count) {
    std::string_view rest = text;
    for (; count > 0 && !rest.empty(); --count) take_character(rest);
    return text.substr(0, text.size() - rest.size());
}

}  // namespace inarow
