#pragma once

#include "server/net/network_thread.hpp"

namespace inarow {

/// Answers a new socket's HTTP requests on that thread, until it ends or becomes a WebSocket.
void serve_http(NetworkThread& thread, Socket socket);

}  // namespace inarow
