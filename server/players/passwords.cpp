#include "server/players/passwords.hpp"

#include <array>

#include <argon2.h>

#include "server/platform/router/reply.hpp"
#include "server/platform/secrets.hpp"

namespace inarow::players {
namespace {

/// Gives an empty text if there is not the memory. Of the settings that OWASP counts as equally strong, this needs the
/// least, which malloc then keeps for the thread's next hash. Mapping it anew, as libsodium does, holds up moves.
std::string argon2id(const std::string& password) {
    constexpr std::uint32_t passes = 5;
    constexpr std::uint32_t kibibytes = 7 << 10;
    constexpr std::uint32_t lanes = 1;
    constexpr std::size_t hash_bytes = 32;
    const std::array salt{random_bits(), random_bits()};
    std::array<char, 128> encoded{};
    const int outcome = argon2id_hash_encoded(passes, kibibytes, lanes, password.data(), password.size(), salt.data(),
                                              sizeof salt, hash_bytes, encoded.data(), encoded.size());
    return outcome == ARGON2_OK ? encoded.data() : "";
}

message::Error too_busy() {
    return {.code = ErrorCode::Unavailable,
            .message = "The server cannot check a password just now; try again shortly.",
            .retry_after = std::chrono::seconds(2)};
}

}  // namespace

bool matches_hash(const std::string& password, const std::optional<std::string>& hash) {
    if (hash) return argon2id_verify(hash->c_str(), password.data(), password.size()) == ARGON2_OK;
    argon2id(password);
    return false;
}

Passwords::Passwords(std::size_t threads) : workers_(threads, /*longest_queue=*/500) {}

Async<bool> Passwords::run(EventLoop& loop, const std::function<bool()>& work) {
    bool result = false;
    const Task job = [&] { result = work(); };
    const bool has_run = co_await workers_.run(loop, job);
    if (!has_run) throw Refusal{too_busy()};
    co_return result;
}

Async<std::string> Passwords::hash(EventLoop& loop, const std::string& password) {
    std::string hash;
    const std::function<bool()> work = [&] {
        hash = argon2id(password);
        return !hash.empty();
    };
    const bool is_done = co_await run(loop, work);
    if (!is_done) throw Refusal{too_busy()};
    co_return hash;
}

}  // namespace inarow::players
