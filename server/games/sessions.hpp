// The connections' side of the games: it turns requests into orders, and deliveries into replies.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/games/order.hpp"
#include "server/games/quota.hpp"
#include "server/platform/router/router.hpp"

namespace inarow::games {

class Hosts;

inline constexpr std::size_t max_games_per_player = 100;
inline constexpr std::size_t max_watched_games = 100;

class Sessions {
public:
    Sessions(Router& router, Hosts& hosts, GameQuota& quota, const Limits& limits);

    /// The start of a game that the connection has asked for. The listener sends it, as a reply if one is owed.
    Hook<Connection&, const Reply&> on_requested_start;

    /// Throws Refusal if the connection may not have another game.
    void check_room_for_game(Connection& connection);
    /// Each game that is played out earns a request for another that is spared the rate limit. This spends one.
    static bool take_free_request(Connection& connection);

    /// Sends the state of each game. The connection's next request waits for that.
    void rejoin(Connection& connection, const std::vector<GameId>& games, bool with_own_offers);

    /// `from` is the caller's loop.
    void deliver(EventLoop& from, ConnectionId to, Delivery delivery);
    /// Posts once to each other loop.
    void deliver_to_all(EventLoop& from, std::span<const ConnectionId> to, const Delivery& delivery);

private:
    struct Session;

    template <class Kind>
    void forward(Connection& connection, const Kind& request);
    void hand_over(ConnectionId to, const Delivery& delivery);
    bool defer(Connection& connection, const Delivery& delivery);
    void receive_deferred(Connection& connection);
    void receive(Connection& connection, const Delivery& delivery);
    void note_standing(Connection& connection, const Delivery& delivery);
    void receive_start(Connection& connection, const Delivery& delivery);

    Router& router_;
    Hosts& hosts_;
    GameQuota& quota_;
    AddressRate chat_;
};

}  // namespace inarow::games
