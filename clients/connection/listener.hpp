// Takes connections from programs on this machine, for a client that stands between them and a server.
#pragma once

#include <functional>
#include <memory>

#include "clients/connection/address.hpp"
#include "clients/connection/event_loop.hpp"

namespace inarow::connection {

/// A connection that has yet to be upgraded. It is closed unless a WebSocket is made of it at once.
struct Incoming;

/// Listens on a free port of the loopback interface, until it is destroyed.
class Listener {
public:
    Listener(EventLoop& loop, std::function<void(Incoming&)> on_connection);
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener();

    [[nodiscard]] ServerAddress address() const;

private:
    class Acceptor;
    std::shared_ptr<Acceptor> acceptor_;
};

}  // namespace inarow::connection
