// How often passwords may be tried. It does not know which handles exist, so it treats all alike.
#pragma once

#include "protocol/replies.hpp"
#include "server/platform/limits/limits.hpp"

namespace inarow::players {

struct Attempt {
    std::string address;
    std::string handle;  ///< In lower case.
    Instant at;
};

/// Any thread may use it. `--rate-limit 0` lifts all that is counted by address.
class PasswordLimits {
public:
    explicit PasswordLimits(const Limits& limits);

    // Each of these three gives the refusal, if there is one.

    std::optional<message::Error> charge_registration(const std::string& address, Instant now);
    /// Even a right password takes a thread's time.
    std::optional<message::Error> charge_check(const Attempt& attempt);
    /// Ask again just before the check, or any number of guesses could pass while the first is waiting.
    std::optional<message::Error> find_refusal(const Attempt& attempt);

    /// Failures from other addresses only slow an attempt down, so that no stranger can lock the owner out.
    Millis delay(const Attempt& attempt);
    void count_failure(const Attempt& attempt);

private:
    AddressRate registrations_;
    AddressRate checks_;
    AddressRate failures_by_address_;
    AddressRate failures_by_both_;
    AddressRate failures_by_handle_;
};

}  // namespace inarow::players
