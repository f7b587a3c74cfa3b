#pragma once

#include "clients/connection/address.hpp"
#include "clients/match/child_process.hpp"

namespace inarow::match {

/// Runs the inarow-server beside this program or on PATH, on a free port of the loopback interface, with no limits and
/// a temporary data folder.
class PrivateServer {
public:
    /// Returns when it is listening.
    explicit PrivateServer(const Poller& poller);

    [[nodiscard]] const connection::ServerAddress& address() const { return address_; }

    /// Discards the server's log so far, and throws if the server has died. Call it after each wait of the poller.
    void check();

private:
    ChildProcess child_;
    connection::ServerAddress address_;
};

}  // namespace inarow::match
