#include "clients/gomocup/words.hpp"

#include <charconv>
#include <istream>

namespace inarow::gomocup {

std::optional<std::string> read_line(std::istream& in) {
    constexpr std::size_t longest = 4096;
    std::string line;
    for (char letter = 0; in.get(letter);) {
        if (letter == '\r' || letter == '\n') return line;
        if (line.size() < longest) line += letter;
    }
    return line.empty() ? std::nullopt : std::optional(line);
}

std::vector<std::string> words_of(std::string_view line) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    std::vector<std::string> words;
    bool in_word = false;
    for (const char letter : line) {
        const bool gap = letter == ' ' || letter == '\t' || letter == ',';
        if (!gap && !in_word) words.emplace_back();
        if (!gap) words.back() += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        in_word = !gap;
    }
    return words;
}

std::optional<std::int64_t> parse_number(std::string_view word) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
    return number;
}

}  // namespace inarow::gomocup
