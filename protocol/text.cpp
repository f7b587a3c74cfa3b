#include "protocol/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <optional>

#include <utf8proc.h>

namespace inarow {
namespace {

using CodePoint = utf8proc_int32_t;

constexpr CodePoint broken_byte = -1;

struct Character {
    CodePoint code;
    std::string_view bytes;
};

/// Removes the first character of a text that is not empty. A byte that starts none is removed as `broken_byte`.
Character take_character(std::string_view& text) {
    CodePoint code = broken_byte;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    const Character taken{code, text.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1)};
    text.remove_prefix(taken.bytes.size());
    return taken;
}

bool is_blank(CodePoint code) {
    constexpr CodePoint zero_width_space = 0x200b;
    constexpr CodePoint byte_order_mark = 0xfeff;
    return (code >= '\t' && code <= '\r') || code == zero_width_space || code == byte_order_mark ||
           utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

bool is_unprintable(CodePoint code) {
    constexpr std::array controls{UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_ZL, UTF8PROC_CATEGORY_ZP};
    constexpr std::array direction_overrides{UTF8PROC_BIDI_CLASS_LRE, UTF8PROC_BIDI_CLASS_RLE, UTF8PROC_BIDI_CLASS_LRO,
                                             UTF8PROC_BIDI_CLASS_RLO, UTF8PROC_BIDI_CLASS_PDF, UTF8PROC_BIDI_CLASS_LRI,
                                             UTF8PROC_BIDI_CLASS_RLI, UTF8PROC_BIDI_CLASS_FSI, UTF8PROC_BIDI_CLASS_PDI};
    const utf8proc_property_t& property = *utf8proc_get_property(code);
    return code == broken_byte || std::ranges::count(controls, property.category) > 0 ||
           std::ranges::count(direction_overrides, property.bidi_class) > 0;
}

bool leaves_no_mark(CodePoint code) {
    constexpr CodePoint blank_braille_pattern = 0x2800;
    constexpr std::array unseen{UTF8PROC_CATEGORY_CF, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME};
    const utf8proc_property_t& property = *utf8proc_get_property(code);
    return is_blank(code) || code == blank_braille_pattern || property.ignorable != 0 ||
           std::ranges::count(unseen, property.category) > 0;
}

/// The ASCII character that this one stands for, if any.
std::optional<char> fold_character(CodePoint code) {
    constexpr CodePoint ideographic_comma = 0x3001;
    constexpr auto to_plain_form = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);
    if (code == ideographic_comma) return ',';
    if (code >= 0x80 && is_blank(code)) return ' ';
    if (utf8proc_get_property(code)->decomp_type == UTF8PROC_DECOMP_TYPE_WIDE &&
        utf8proc_decompose_char(code, &code, 1, to_plain_form, nullptr) != 1) {
        return std::nullopt;
    }
    if (code == broken_byte || code >= 0x80) return std::nullopt;
    return static_cast<char>(code);
}

std::string replace_characters(std::string_view text, bool (*unwanted)(CodePoint)) {
    std::string replaced;
    replaced.reserve(text.size());
    while (!text.empty()) {
        const Character next = take_character(text);
        replaced += unwanted(next.code) ? "\xef\xbf\xbd" : next.bytes;
    }
    return replaced;
}

}  // namespace

std::string fold_width(std::string_view text) {
    if (is_ascii_word(text)) return std::string(text);

    std::string folded;
    for (text = trim_spaces(text); !text.empty();) {
        const Character next = take_character(text);
        if (const auto ascii = fold_character(next.code)) {
            folded += *ascii;
        } else {
            folded += next.bytes;
        }
    }
    return folded;
}

std::string fold_typed(std::string_view text) {
    std::string folded = fold_width(text);
    for (char& c : folded) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return folded;
}

std::string compose_accents(std::string_view text) {
    const std::string valid = valid_utf8(text);
    utf8proc_uint8_t* bytes = nullptr;
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()), std::ssize(valid), &bytes,
                                     static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<void, decltype(&std::free)> owner(bytes, &std::free);
    if (length < 0) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(length)};
}

bool is_ascii_word(std::string_view text) {
    return std::ranges::all_of(text, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
    });
}

bool is_visible(std::string_view text) {
    while (!text.empty()) {
        if (!leaves_no_mark(take_character(text).code)) return true;
    }
    return false;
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
    return replace_characters(text, [](CodePoint code) { return code == broken_byte; });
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
