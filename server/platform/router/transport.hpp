#pragma once

#include <cstdint>
#include <string_view>

#include "protocol/close_code.hpp"

namespace inarow {

/// What watchers are sent waits for what players are sent.
enum class Urgency : std::uint8_t { Now, Soon };

/// A connection's way to its socket. No call comes back into the connection before it returns.
class Transport {
public:
    virtual ~Transport() = default;

    /// Fetches what a send will need into the processor's cache.
    virtual void prefetch() const {}
    virtual void send(std::string_view text, Urgency urgency) = 0;
    /// Requests are read one at a time, so a client cannot get ahead of the store.
    virtual void read_next() = 0;
    virtual void close(CloseCode code, std::string_view reason) = 0;
};

}  // namespace inarow
