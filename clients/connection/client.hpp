// A protocol client for a player or a watcher. It reconnects after a lost connection or a server's restart.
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

namespace inarow::connection {

struct ClientOptions {
    std::vector<ServerAddress> servers;  ///< There must be one. When one fails, the next is tried.
    std::string ca_file;
    std::optional<std::string> name;
    std::optional<std::string> token;
    /// The token is a lasting player's. Other connections may have it too, and no new guest's ever replaces it.
    bool shared = false;
    bool fixed_token = false;                      ///< No new guest's token ever replaces it, even if it is not shared.
    std::optional<request::Login> login;           ///< It is sent in place of hello, until there is a token.
    Duration retry_for = std::chrono::minutes(1);  ///< It gives up after this long offline.
    bool wait_for_server = false;                  ///< If set, the first connection is retried too.
};

/// Why a client has stopped for good.
struct Termination {
    enum class Cause : std::uint8_t {
        Closed,        ///< The caller called close().
        Unreachable,   ///< It was never welcomed.
        Untrusted,     ///< The server's certificate failed its check.
        TimedOut,      ///< It could not reconnect within `retry_for`.
        Replaced,      ///< Another connection took the token over (close code 4001).
        Refused,       ///< The server refused the name or the login.
        UnknownToken,  ///< The server does not know the token, or has revoked it (close code 4002).
        Banned,        ///< The operator has banned the player (close code 4003).
    };
    Cause cause{};
    std::string reason;             ///< This is written for people, and is safe to print.
    std::optional<ErrorCode> code;  ///< This is set if the server refused the hello or the login.
};

enum class RetryCause : std::uint8_t {
    Disconnected,  ///< The next Welcome ends it.
    Busy,          ///< The server answered HTTP 429, `unavailable` or `rate_limited`.
};

/// Connects and says hello when made. After a lost connection it comes back with its token, and then
/// - sends unanswered requests again, except for chat and for a move that lacks `game` or `ply`;
/// - takes up a wait again, under the same room code, unless a game came of it meanwhile (a host gets new seats);
/// - delivers a Game for each game that it was playing or watching, even one that ended meanwhile. That Game may
///   repeat a known position, but is held back if the move that answers it is already on its way.
/// A move with `game` and `ply`, a resignation and a watch are also sent again after `unavailable` and `rate_limited`.
/// An opening's `choose` and `propose` count as moves here.
/// A move that turns out to have arrived the first time is answered by Ok.
///
/// Destroying a client drops its connection, ends all callbacks, and is allowed inside one.
class Client {
public:
    struct Events {
        /// `answers` is the request that this is the reply to, or null. Each connection starts with a Welcome.
        std::function<void(const Message& message, const Request* answers)> on_message;
        /// If set, this is called once when retries begin, however many follow.
        std::function<void(RetryCause cause, const std::string& reason)> on_retry;
        /// This is called once, and no callback follows it.
        std::function<void(const Termination& termination)> on_end;
    };

    Client(EventLoop& loop, ClientOptions options, Events events);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    /// This may be called at any time: requests wait, in order, until there is a connection.
    void send(Request request);
    /// Sends a close frame after the queued requests. Only on_end follows, within two seconds.
    void close();
    /// The present connection has been welcomed.
    [[nodiscard]] bool online() const;
    /// No request awaits its reply.
    [[nodiscard]] bool all_answered() const;

    /// Cuts the connection as a bad network would, and comes back after `pause`.
    void drop(Duration pause);

private:
    class Session;
    std::shared_ptr<Session> session_;
};

}  // namespace inarow::connection
