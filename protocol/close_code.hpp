#pragma once

#include <cstdint>

namespace inarow {

/// Why the server closes a WebSocket. A client connects again after the standard codes, and not after those from 4000.
enum class CloseCode : std::uint16_t {
    GoingAway = 1001,
    Restarting = 1012,
    TryAgainLater = 1013,
    Replaced = 4001,  ///< A newer connection has the token, or the player has too many connections.
    Revoked = 4002,   ///< The token is no longer valid.
    Banned = 4003,
};

}  // namespace inarow
