#pragma once

#include <cstddef>
#include <deque>
#include <list>
#include <optional>
#include <string>

#include "clients/connection/websocket.hpp"
#include "clients/match/child_process.hpp"
#include "protocol/codec.hpp"

namespace inarow::bridge {

/// Runs a one-game script, and is its server on a loopback port. So the script needs no token, and never sees the real
/// connection drop. Only a connection that names the secret room is heard. Faults are thrown as PlayerFault.
class ScriptProcess {
public:
    struct Asked {
        std::optional<RequestId> id;
        Request request;
    };

    ScriptProcess(const match::Command& command, message::Person me, const match::Poller& poller);

    /// Returns the script's `join` or `play`, which is still to be answered.
    Asked await_join(Millis allowed);
    /// Returns its next request, other than those that need no game.
    std::optional<Asked> take();
    void send(const Message& message, const std::optional<RequestId>& id = {});

    /// Throws if it has ended, left or flooded. Call it when its requests have been taken.
    void check();
    /// Starts the counts of its output and requests from zero.
    void begin_turn();

    match::ChildProcess& process() { return child_; }

private:
    struct Peer {
        std::optional<connection::WebSocket> socket;  ///< It is empty once closed.
        std::deque<std::string> inbox;
        std::size_t bytes_sent = 0;
    };

    void accept(connection::Incoming& incoming);
    std::optional<Asked> take(Peer& peer);
    static void send(Peer& peer, const Message& message, const std::optional<RequestId>& id);

    const match::Poller& poller_;
    message::Person me_;
    std::string room_;
    std::list<Peer> peers_;
    Peer* seated_ = nullptr;
    connection::Listener listener_;
    match::ChildProcess child_;
};

}  // namespace inarow::bridge
