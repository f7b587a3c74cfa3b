#include "server/platform/secrets.hpp"

#include <stdexcept>

#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

namespace inarow {

std::uint64_t random_bits() {
    std::uint64_t bits = 0;
    if (RAND_bytes(reinterpret_cast<unsigned char*>(&bits), sizeof bits) != 1) {
        throw std::runtime_error("the system gave no random bytes");
    }
    return bits;
}

GameId new_game_id() {
    return GameId{random_bits() >> (64 - game_id_bits)};
}

PlayerId new_player_id() {
    return PlayerId{random_bits() >> (64 - player_id_bits)};
}

std::string new_token() {
    std::string token;
    for (int part = 0; part < 3; ++part) token += to_base32(random_bits(), 12);
    return token;
}

std::string new_room_code(std::size_t length) {
    constexpr std::string_view alphabet = "23456789abcdefghjkmnpqrstuvwxyz";
    std::string code;
    for (std::uint64_t bits = random_bits(); code.size() < length; bits /= alphabet.size()) {
        code += alphabet[bits % alphabet.size()];
    }
    return code;
}

std::string sha256(std::string_view bytes) {
    std::string digest(SHA256_DIGEST_LENGTH, '\0');
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
           reinterpret_cast<unsigned char*>(digest.data()));
    return digest;
}

bool is_same_secret(std::string_view one, std::string_view other) {
    return CRYPTO_memcmp(sha256(one).data(), sha256(other).data(), SHA256_DIGEST_LENGTH) == 0;
}

}  // namespace inarow
