#pragma once

#include <algorithm>

#include "server/platform/limits/tickets.hpp"
#include "server/platform/net/network_thread.hpp"
#include "server/platform/net/server.hpp"

namespace inarow::net {

/// What each address may do before it has a WebSocket.
struct HttpLimits {
    explicit HttpLimits(const Limits& limits)
        : sockets(limits.sockets_per_address),
          // There are enough of these that an address with too many sockets is told so, rather than cut off.
          handshakes(sockets.most() == 0 ? 0 : std::max<std::size_t>(2 * sockets.most(), 512)),
          requests(limits.address_rate(), "--rate-limit") {}

    AddressQuota sockets;
    AddressQuota handshakes;
    AddressRate requests;
    /// Bounds the memory of bodies that are longer than a WebSocket's request.
    Tickets long_bodies{{.each = 16, .in_all = 64}};
};

/// Answers a new socket's HTTP requests on that thread, until it ends or becomes a WebSocket.
void serve_http(NetworkThread& thread, Application& application, HttpLimits& limits, Socket socket);

}  // namespace inarow::net
