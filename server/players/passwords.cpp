#include "server/players/passwords.hpp"

#include <array>
#include <stdexcept>

#include <sodium.h>

#include "server/platform/router/reply.hpp"

namespace inarow::players {
namespace {

/// Gives an empty text if there is not the memory. Of the settings that OWASP counts as equally strong, this needs the
/// least: libsodium maps the memory anew for each hash, and the kernel's part of that delays moves.
std::string argon2id(const std::string& password) {
    constexpr unsigned passes = 5;
    constexpr std::size_t memory = std::size_t{7} << 20;
    std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
    if (crypto_pwhash_argon2id_str(hash.data(), password.data(), password.size(), passes, memory) != 0) return {};
    return hash.data();
}

message::Error too_busy() {
    return {.code = ErrorCode::Unavailable,
            .message = "The server cannot check a password just now; try again shortly.",
            .retry_after = std::chrono::seconds(2)};
}

}  // namespace

bool matches_hash(const std::string& password, const std::optional<std::string>& hash) {
    if (hash) return crypto_pwhash_argon2id_str_verify(hash->c_str(), password.data(), password.size()) == 0;
    argon2id(password);
    return false;
}

Passwords::Passwords(std::size_t threads) : workers_(threads, /*longest_queue=*/500) {
    if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
}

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
