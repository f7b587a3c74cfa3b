#pragma once

#include <cstdint>
#include <string_view>

namespace inarow {

enum class CloseCode : std::uint16_t { GoingAway = 1001, Restarting = 1012, TryAgainLater = 1013, Replaced = 4001 };

/// What watchers are sent waits for what players are sent.
enum class Urgency : std::uint8_t { Now, Soon };

/// A client's way to its socket. No call comes back into the client before it returns.
class Channel {
public:
    virtual ~Channel() = default;

    /// A hint, so that the channel can fetch what it will need into the cache.
    virtual void expect_send() const {}
    virtual void send(std::string_view text, Urgency urgency) = 0;
    /// Requests are read one at a time, so a client cannot get ahead of the store.
    virtual void read_next() = 0;
    virtual void close(CloseCode code, std::string_view reason) = 0;
};

}  // namespace inarow
