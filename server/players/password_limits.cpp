#include "server/players/password_limits.hpp"

#include "server/platform/router/reply.hpp"

namespace inarow::players {
namespace {

std::string address_and_handle(const Attempt& attempt) {
    return attempt.address + ' ' + attempt.handle;
}

}  // namespace

// The bursts leave room for a classroom behind one address.
PasswordLimits::PasswordLimits(const Limits& limits)
    : registrations_(limits.unless_lifted({1.0 / 60, 100}), "the limit on registrations"),
      checks_(limits.unless_lifted({2, 200}), "the limit on logins"),
      failures_by_address_(limits.unless_lifted({1.0 / 10, 50}), "the limit on wrong passwords"),
      failures_by_both_(limits.unless_lifted({1.0 / 60, 10})),
      failures_by_handle_({1.0 / 60, 20}) {}

std::optional<message::Error> PasswordLimits::charge_registration(const std::string& address, Instant now) {
    const auto wait = registrations_.charge(address, now);
    if (!wait) return std::nullopt;
    return rate_limited("Too many accounts have been made from this address.", *wait);
}

std::optional<message::Error> PasswordLimits::charge_check(const Attempt& attempt) {
    if (auto refusal = find_refusal(attempt)) return refusal;
    const auto wait = checks_.charge(attempt.address, attempt.at);
    if (!wait) return std::nullopt;
    return rate_limited("Too many logins have come from this address.", *wait);
}

std::optional<message::Error> PasswordLimits::find_refusal(const Attempt& attempt) {
    const auto wait = std::max(failures_by_address_.shortage(attempt.address, attempt.at),
                               failures_by_both_.shortage(address_and_handle(attempt), attempt.at));
    if (!wait) return std::nullopt;
    return rate_limited("Too many wrong passwords have come from this address.", *wait);
}

Millis PasswordLimits::delay(const Attempt& attempt) {
    constexpr Millis longest = std::chrono::seconds(2);
    return std::min(failures_by_handle_.shortage(attempt.handle, attempt.at).value_or(Millis{0}), longest);
}

void PasswordLimits::count_failure(const Attempt& attempt) {
    failures_by_address_.charge(attempt.address, attempt.at);
    failures_by_both_.charge(address_and_handle(attempt), attempt.at);
    failures_by_handle_.charge(attempt.handle, attempt.at);
}

}  // namespace inarow::players
