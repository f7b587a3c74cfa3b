#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace inarow {

/// 50 bits, written as ten characters of lower-case Crockford base 32.
enum class GameId : std::uint64_t {};
inline constexpr int game_id_bits = 50;

/// 60 bits, written as twelve such characters.
enum class PlayerId : std::uint64_t {};
inline constexpr int player_id_bits = 60;

/// Names a token in public. It has 60 bits too.
enum class TokenId : std::uint64_t {};
inline constexpr int token_id_bits = 60;

/// 50 bits, like a game's.
enum class TournamentId : std::uint64_t {};
inline constexpr int tournament_id_bits = 50;

/// The low `5 * length` bits in that alphabet, which has no look-alike letters.
std::string to_base32(std::uint64_t bits, int length);

std::string to_string(GameId id);
std::string to_string(PlayerId id);
std::string to_string(TokenId id);
std::string to_string(TournamentId id);
std::optional<GameId> parse_game_id(std::string_view text);
std::optional<PlayerId> parse_player_id(std::string_view text);
std::optional<TokenId> parse_token_id(std::string_view text);
std::optional<TournamentId> parse_tournament_id(std::string_view text);

}  // namespace inarow
