#include "server/store/hints.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "server/store/failures.hpp"
#include "server/store/stored_form.hpp"

namespace inarow {
namespace {

std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

template <class Number>
bool read_hex(std::string_view text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, 16);
    return error == std::errc{} && end == text.data() + text.size();
}

std::optional<notice::Grew> parse_growth(std::string_view entry) {
    std::uint64_t game = 0;
    std::int64_t position = 0;
    if (!read_hex(take_until(entry, ' '), game) || !read_hex(take_until(entry, ' '), position)) return std::nullopt;
    if (entry.empty()) return notice::Grew{GameId{game}, LogPosition{position}};
    std::string bytes;
    for (; entry.size() >= 2; entry.remove_prefix(2)) {
        unsigned char byte = 0;
        if (!read_hex(entry.substr(0, 2), byte)) return std::nullopt;
        bytes += static_cast<char>(byte);
    }
    try {
        return notice::Grew{GameId{game}, LogPosition{position}, stored::decode_event(bytes).event};
    } catch (const Damaged&) {
        return std::nullopt;
    }
}

}  // namespace

std::string channel_of(ServerId server) {
    return fmt::format("inarow_{}", static_cast<std::int64_t>(server));
}

std::string growth_hint(const Append& stored) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hint =
        fmt::format("{:x} {:x} ", static_cast<std::uint64_t>(stored.game), static_cast<std::int64_t>(stored.position));
    // Without the event its reader asks the store, and gets its mail on the way.
    if (stored.follows_letter) return hint + ';';
    for (const char letter : stored.bytes) {
        const auto byte = static_cast<unsigned char>(letter);
        hint += digits[byte >> 4];
        hint += digits[byte & 15];
    }
    return hint + ';';
}

void add_hint(std::vector<std::string>& payloads, std::string_view hint) {
    constexpr std::size_t too_long = 8000;
    if (payloads.empty() || payloads.back().size() + hint.size() >= too_long) payloads.emplace_back();
    payloads.back() += hint;
}

Hints parse_hints(std::string_view payload) {
    Hints hints;
    while (!payload.empty()) {
        const std::string_view entry = take_until(payload, ';');
        if (entry == "mail") hints.mail = true;
        if (auto grew = parse_growth(entry)) hints.growth.push_back(std::move(*grew));
    }
    return hints;
}

}  // namespace inarow
