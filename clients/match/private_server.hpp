#pragma once

#include "clients/connection/address.hpp"
#include "clients/match/waiter.hpp"

namespace inarow::match {

/// The inarow-server beside this program or on PATH, on a free port of the loopback interface, with no limits and a
/// temporary data folder.
class PrivateServer {
public:
    /// Returns when it is listening.
    explicit PrivateServer(const Waiter& waiter);

    [[nodiscard]] const connection::ServerAddress& address() const { return address_; }

    /// Waits as Waiter::wait does, and meanwhile empties the server's log so that it never blocks on it.
    /// Throws if the server has died.
    void monitor(const Waiter& waiter, Instant deadline);

private:
    ChildProcess child_;
    connection::ServerAddress address_;
};

}  // namespace inarow::match
