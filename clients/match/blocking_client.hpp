#pragma once

#include <memory>
#include <optional>

#include "clients/connection/client.hpp"
#include "clients/match/poller.hpp"

namespace inarow::match {

/// Whether a request that was refused in this way may succeed later.
constexpr bool is_busy(ErrorCode code) {
    return code == ErrorCode::RateLimited || code == ErrorCode::Unavailable || code == ErrorCode::TooManyGames;
}

/// Lets a connection to the server be used from a game's thread. The Client itself lives on the loop's thread, so pings
/// are answered however long a player thinks. Once the connection has failed, `call` and `take` throw ServerError.
class BlockingClient {
public:
    BlockingClient(connection::EventLoop& loop, connection::ClientOptions options, const Poller& poller);
    BlockingClient(const BlockingClient&) = delete;
    BlockingClient& operator=(const BlockingClient&) = delete;
    ~BlockingClient();

    /// Sends a `host`, `join` or `cancel` and waits for the reply, trying again for as long as the server is busy.
    Message call(const Request& request);
    /// Sends a move, a choice, a proposal or a resignation.
    void send(Request request);
    /// Returns the next `game`, `moved`, `presence` or `refused`, whether or not it was a reply.
    std::optional<Message> take();

private:
    struct Shared;
    connection::EventLoop& loop_;
    const Poller& poller_;
    std::shared_ptr<Shared> shared_;
};

}  // namespace inarow::match
