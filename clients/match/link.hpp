#pragma once

#include <memory>
#include <optional>

#include "clients/connection/client.hpp"
#include "clients/match/waiter.hpp"

namespace inarow::match {

/// A connection to the server, for use from a game's thread. The Client itself lives on the loop's thread, so pings
/// are answered however long a player thinks. Once the connection has failed, `ask` and `take` throw ServerTrouble.
class Link {
public:
    Link(EventLoop& loop, ClientOptions options, const Waiter& waiter);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link();

    /// Sends a `host`, `join` or `cancel` and waits for the reply, trying again for as long as the server is busy.
    Message ask(const Request& request);
    /// Sends a move or a resignation.
    void tell(Request request);
    /// The next `game`, `moved` or `presence`, whether or not it was a reply.
    std::optional<Message> take();

private:
    struct Shared;
    EventLoop& loop_;
    const Waiter& waiter_;
    std::shared_ptr<Shared> shared_;
};

}  // namespace inarow::match
