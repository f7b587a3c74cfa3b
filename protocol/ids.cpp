#include "protocol/ids.hpp"

#include <array>
#include <cstddef>

#include "protocol/text.hpp"

namespace inarow {
namespace {

constexpr std::string_view base32_digits = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr int bits_per_digit = 5;
constexpr std::uint8_t no_digit = 0xff;

constexpr auto base32_values = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(no_digit);
    for (std::size_t value = 0; value < base32_digits.size(); ++value) {
        values[static_cast<unsigned char>(base32_digits[value])] = static_cast<std::uint8_t>(value);
    }
    return values;
}();

template <class Id>
std::optional<Id> parse_base32(std::string_view text, std::size_t length) {
    const std::string digits = fold_typed(text);
    if (digits.size() != length) return std::nullopt;
    std::uint64_t bits = 0;
    for (const char digit : digits) {
        const std::uint8_t value = base32_values[static_cast<unsigned char>(digit)];
        if (value == no_digit) return std::nullopt;
        bits = bits << bits_per_digit | value;
    }
    return Id{bits};
}

}  // namespace

std::string to_base32(std::uint64_t bits, int length) {
    std::string text(static_cast<std::size_t>(length), '0');
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit, bits >>= bits_per_digit) {
        *digit = base32_digits[bits % base32_digits.size()];
    }
    return text;
}

std::string to_string(GameId id) {
    return to_base32(static_cast<std::uint64_t>(id), game_id_bits / bits_per_digit);
}

std::string to_string(PlayerId id) {
    return to_base32(static_cast<std::uint64_t>(id), player_id_bits / bits_per_digit);
}

std::string to_string(TokenId id) {
    return to_base32(static_cast<std::uint64_t>(id), token_id_bits / bits_per_digit);
}

std::string to_string(TournamentId id) {
    return to_base32(static_cast<std::uint64_t>(id), tournament_id_bits / bits_per_digit);
}

std::optional<GameId> parse_game_id(std::string_view text) {
    return parse_base32<GameId>(text, game_id_bits / bits_per_digit);
}

std::optional<PlayerId> parse_player_id(std::string_view text) {
    return parse_base32<PlayerId>(text, player_id_bits / bits_per_digit);
}

std::optional<TokenId> parse_token_id(std::string_view text) {
    return parse_base32<TokenId>(text, token_id_bits / bits_per_digit);
}

std::optional<TournamentId> parse_tournament_id(std::string_view text) {
    return parse_base32<TournamentId>(text, tournament_id_bits / bits_per_digit);
}

}  // namespace inarow
