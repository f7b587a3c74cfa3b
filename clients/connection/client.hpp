// A player's or watcher's tie to the service, which outlasts lost connections and restarted servers.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "clients/connection/address.hpp"
#include "clients/connection/event_loop.hpp"
#include "protocol/messages.hpp"
#include "protocol/requests.hpp"

namespace inarow {

struct ClientOptions {
    std::vector<ServerAddress> servers;  ///< At least one. When one fails, the next is tried.
    std::string ca_file;
    std::optional<std::string> name;
    std::optional<std::string> token;
    Duration patience = std::chrono::minutes(1);  ///< How long to keep trying to connect again.
    bool wait_for_server = false;                 ///< Be as patient with the first connection.
};

/// Why a client has stopped for good.
struct Farewell {
    enum class Cause : std::uint8_t {
        Closed,       ///< By close().
        Unreachable,  ///< It was never welcomed.
        Untrusted,    ///< The server's certificate failed its check.
        Lost,         ///< Its patience ran out.
        Replaced,     ///< Another connection took the token over (close code 4001).
        Refused,      ///< The server refused the name.
        Forgotten,    ///< The server does not know the token.
    };
    Cause cause{};
    std::string reason;  ///< For people, and safe to print.
};

enum class Trouble : std::uint8_t {
    Disconnected,  ///< The next Welcome ends it.
    Busy,          ///< HTTP 429, `unavailable` or `rate_limited`.
};

/// Connects and says hello when made. After a lost connection it comes back with its token, and then
/// - sends unanswered requests again, except for chat and for a move that lacks `game` or `ply`;
/// - takes up a wait again, under the same room code, unless a game came of it meanwhile (a host gets new seats);
/// - delivers a Game for each game that it was playing or watching, even one that ended meanwhile. That Game may
///   repeat a known position, but is held back if the move that answers it is already on its way.
/// A move with `game` and `ply`, a resignation and a watch are also sent again after `unavailable` and `rate_limited`.
/// A move that turns out to have arrived the first time is answered by Ok.
///
/// Destroying a client drops its connection, ends all callbacks, and is allowed inside one.
class Client {
public:
    struct Events {
        /// `answers` is the request that this is the reply to, or null. Each connection starts with a Welcome.
        std::function<void(const Message& message, const Request* answers)> on_message;
        /// Optional. The client has begun to try again, and says so once however many tries it takes.
        std::function<void(Trouble trouble, const std::string& reason)> on_trouble;
        /// Once, and last.
        std::function<void(const Farewell& farewell)> on_end;
    };

    Client(EventLoop& loop, ClientOptions options, Events events);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    /// At any time: requests wait, in order, until there is a connection.
    void send(Request request);
    /// Says goodbye properly, after what has been sent. Only on_end follows, within two seconds.
    void close();
    /// Welcomed, and not cut off since.
    [[nodiscard]] bool online() const;
    /// No request awaits its reply.
    [[nodiscard]] bool settled() const;

    /// Cuts the connection as a bad network would, and comes back after `pause`.
    void drop(Duration pause);

private:
    class Session;
    std::shared_ptr<Session> session_;
};

}  // namespace inarow
