#include "clients/console/wrap.hpp"

#include <algorithm>
#include <cstddef>

#include <utf8proc.h>

namespace inarow::console {
namespace {

constexpr int longest_word = 30;

struct Glyph {
    std::size_t bytes;
    int width;
};

Glyph first_glyph(std::string_view text) {
    utf8proc_int32_t character = 0;
    const auto bytes =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
    if (bytes < 0) return {1, 1};
    // libedit shows a control character as ^X, and a character newer than these tables is most likely a wide emoji.
    const auto category = utf8proc_category(character);
    const bool wide = category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CN;
    return {static_cast<std::size_t>(bytes), wide ? 2 : utf8proc_charwidth(character)};
}

/// Returns the start of the text that should stay on one row: a word, or else one character.
std::string_view first_unit(std::string_view text, int room, bool inside_long_word) {
    std::size_t end = 0;
    int width = 0;
    while (!inside_long_word && end < text.size() && text[end] != ' ' && text[end] != '\n') {
        const auto glyph = first_glyph(text.substr(end));
        if (glyph.width > 1) break;
        end += glyph.bytes;
        width += glyph.width;
    }
    const bool is_word = end > 0 && width <= std::min(room, longest_word);
    return text.substr(0, is_word ? end : first_glyph(text).bytes);
}

}  // namespace

int width_of(std::string_view text) {
    int width = 0;
    while (!text.empty()) {
        const auto glyph = first_glyph(text);
        width += glyph.width;
        text.remove_prefix(glyph.bytes);
    }
    return width;
}

std::string wrap(std::string_view text, int columns, std::string_view indent) {
    std::string rows;
    int used = 0;
    bool inside_word = false;
    while (!text.empty()) {
        const auto unit = first_unit(text, columns - width_of(indent), inside_word);
        text.remove_prefix(unit.size());
        const bool is_gap = unit == " " || unit == "\n";
        inside_word = !is_gap && first_glyph(unit).width < 2;
        if (!is_gap && used + width_of(unit) > columns) {
            rows.erase(rows.find_last_not_of(' ') + 1);
            rows.append("\n").append(indent);
            used = width_of(indent);
        }
        rows += unit;
        used = unit == "\n" ? 0 : used + width_of(unit);
    }
    return rows;
}

}  // namespace inarow::console
