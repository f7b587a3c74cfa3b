// Who each connection is: hello, tokens and presence.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "server/platform/db/store.hpp"
#include "server/platform/router/router.hpp"
#include "server/platform/secrets.hpp"
#include "server/players/presence.hpp"

namespace inarow::players {

/// A connection is a new player without a token until it says hello.
struct Identity : ConnectionState {
    PlayerId player = new_player_id();
    bool has_token = false;
    /// The store may have a row for this connection.
    bool is_recorded = false;
};

/// A player as a job in the store knows them.
struct Visitor {
    PlayerId player{};
    Link link;
    bool has_token = false;

    bool operator==(const Visitor&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Visitor::player}, Tag{2, &Visitor::link}, Tag{3, &Visitor::has_token});
    }
};

/// What other features add to the answer to a hello.
struct Arrival {
    PlayerId player{};
    /// The connection may be one of several that share a token.
    bool is_shared = false;
    std::vector<GameId> games;
    /// These run on the connection's loop, just after the welcome.
    std::vector<std::function<void(Connection&)>> greetings;
};

class Players {
public:
    /// `absence_kept` is for how long other features may ask when a player left.
    Players(Router& router, Store& store, Millis absence_kept);

    // These run in the transaction of the change, under its lock.

    /// The flag says whether the player has no other connection.
    Hook<Transaction&, PlayerId, const Link&, bool> on_disconnected;
    Hook<Transaction&, const Presence&, Change> on_changed;
    Hook<Transaction&, Arrival&> on_arrival;

    /// Call it on the connection's loop before a job that calls admit().
    static Visitor visitor_of(Connection& connection);
    /// Takes the lock, and makes a player without a token present. Refuses a connection that has been replaced.
    static std::optional<message::Error> admit(Transaction& transaction, const Visitor& visitor);

private:
    struct SignedIn {
        Profile profile;
        Arrival arrival;
    };

    Async<Reply> hello(Connection& connection, request::Hello hello);
    SignedIn sign_in(Transaction& transaction, PlayerId player, const Link& link, bool is_shared);
    bool disconnect(Transaction& transaction, PlayerId player, const Link& link);
    void leave(Transaction& transaction, PlayerId player, const Link& link, Change change);
    void match_connections(Transaction& transaction, Router& router);
    bool take_over(Transaction& transaction, ServerId dead);

    Store& store_;
};

}  // namespace inarow::players
