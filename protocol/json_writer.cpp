#include "protocol/json_writer.hpp"

#include <charconv>
#include <utility>

#include "protocol/text.hpp"

namespace inarow::json {

std::string Writer::finish() && {
    out_.resize(used_ - 1);
    return std::move(out_);
}

void Writer::integer(std::int64_t number) {
    constexpr std::size_t longest = 20;
    char* const begin = extend(longest);
    const char* const end = std::to_chars(begin, begin + longest, number).ptr;
    used_ = static_cast<std::size_t>(end - out_.data());
    *extend(1) = ',';
}

void Writer::value(const std::string& text) {
    constexpr std::string_view hex_digits = "0123456789abcdef";
    *extend(1) = '"';
    for (const char c : valid_utf8(text)) {
        if (const auto byte = static_cast<unsigned char>(c); byte < 0x20) {
            put('\\', "u00", "");
            *extend(1) = hex_digits[byte / 16];
            *extend(1) = hex_digits[byte % 16];
        } else {
            if (c == '"' || c == '\\') *extend(1) = '\\';
            *extend(1) = c;
        }
    }
    put('"', "", ",");
}

void Writer::rules_fields(const Rules& rules) {
    field("variant", rules.variant);
    field("rows", rules.rows);
    field("cols", rules.cols);
    field("k", rules.k);
}

void Writer::close(char bracket) {
    if (out_[used_ - 1] == ',') --used_;
    put(bracket, "", ",");
}

}  // namespace inarow::json
