// One WebSocket, plain or over TLS, that carries text. Most programs want client.hpp, which is built on it.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "clients/connection/address.hpp"
#include "clients/connection/event_loop.hpp"
#include "clients/connection/listener.hpp"

namespace inarow::connection {

/// Why a WebSocket ended, or never opened.
struct CloseReason {
    std::string reason;   ///< This is written for people, and is safe to print.
    int http_status = 0;  ///< This is set if the upgrade was refused.
    std::optional<std::chrono::seconds> retry_after;
    int close_code = 0;      ///< This is set if the server sent a close frame.
    bool untrusted = false;  ///< The certificate failed its check, or the CA file cannot be used.
};

/// Connects when made. It answers pings, and gives up on a server that has been silent for half a minute despite its
/// own. Destroying it drops the connection, ends all callbacks, and is allowed inside one.
class WebSocket {
public:
    struct Events {
        std::function<void()> on_open;
        std::function<void(std::string_view)> on_text;
        std::function<void(const CloseReason&)> on_close;  ///< This is called once, and no callback follows it.
    };

    /// With TLS the certificate must name the host, and lead to `ca_file` or, if that is empty, the system's roots.
    WebSocket(EventLoop& loop, const ServerAddress& address, const std::string& ca_file, Events events);
    /// Takes the server's part instead, and then waits for a silent peer as long as it likes.
    WebSocket(EventLoop& loop, Incoming& incoming, Events events);
    WebSocket(const WebSocket&) = delete;
    WebSocket& operator=(const WebSocket&) = delete;
    ~WebSocket();

    /// Call this only after on_open. Texts go out in order.
    void send(std::string text);
    /// Sends what is queued and a close frame. on_close follows within two seconds.
    void close();
    /// Stays connected but reads nothing more, as a stalled client would.
    void stop_reading();

private:
    class Stream;
    std::shared_ptr<Stream> stream_;
};

}  // namespace inarow::connection
