// Whatever must not be guessed. It comes from OpenSSL's generator, never from --seed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/ids.hpp"

namespace inarow {

std::uint64_t random_bits();
GameId new_game_id();
PlayerId new_player_id();

/// 180 bits.
std::string new_token();

/// Up to 12 letters and digits that cannot be mistaken for each other. Seven make 34 bits.
std::string new_room_code(std::size_t length = 7);

std::string sha256(std::string_view bytes);

/// The time that it takes does not tell where they differ.
bool is_same_secret(std::string_view one, std::string_view other);

}  // namespace inarow
