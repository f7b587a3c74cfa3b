// Who each connection is, and the changes to a player that all of their connections must follow.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "server/platform/db/store.hpp"
#include "server/platform/router/router.hpp"
#include "server/platform/secrets.hpp"
#include "server/players/presence.hpp"
#include "server/players/scrubber.hpp"

namespace inarow::players {

struct OwnedToken;
struct Token;

struct Config {
    /// Only accounts play, and only the operator makes them.
    bool is_private = false;
    std::size_t password_threads = 1;
};

/// A connection is a new player without a token until it says hello.
struct Identity : ConnectionState {
    PlayerId player = new_player_id();
    TokenId token{};
    bool has_token = false;
    bool only_plays = false;
    bool is_account = false;
    /// The server is private.
    bool needs_account = false;
    /// The store may have a row for this connection.
    bool is_recorded = false;
};

/// A player as a job in the store knows them.
struct Visitor {
    PlayerId player{};
    Link link;
    bool has_token = false;
    bool is_account = false;
    bool needs_account = false;

    bool operator==(const Visitor&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Visitor::player}, Tag{2, &Visitor::link}, Tag{3, &Visitor::has_token},
                          Tag{4, &Visitor::is_account}, Tag{5, &Visitor::needs_account});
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

/// Throws Refusal unless the connection has been welcomed.
void require_hello(Connection& connection);
/// As that, and its token may do more than play.
void require_full_token(Connection& connection);
/// Throws Refusal if it is too late for a hello or a login.
void require_first_request(Connection& connection);

message::Error accounts_only();
message::Error token_only_plays();
message::Error banned();
message::Error handle_taken();

class Players {
public:
    /// Stores a new token with this hash, or else refuses.
    using Issue = std::function<std::optional<message::Error>(Transaction&, const std::string& token_hash)>;
    using Action = std::function<Message(Transaction&)>;

    /// `absence_kept` is for how long other features may ask when a player left.
    Players(const Config& config, const Limits& limits, Router& router, Store& store, Millis absence_kept);

    // These run in the transaction of the change, under the player's lock.

    /// The flag says whether the player has no other connection.
    Hook<Transaction&, PlayerId, const Link&, bool> on_disconnected;
    Hook<Transaction&, const Presence&, Change> on_changed;
    Hook<Transaction&, Arrival&> on_arrival;
    /// This includes a new name that comes with a hello.
    Hook<Transaction&, PlayerId, const Profile&> on_new_profile;

    /// Call it on the connection's loop before a job that calls admit().
    static Visitor visitor_of(Connection& connection);
    /// Takes the player's lock, and makes one without a token present. Refuses a connection that has been closed, and
    /// a guest on a private server.
    static std::optional<message::Error> admit(Transaction& transaction, const Visitor& visitor);

    /// Welcomes the owner of the hello's token or, if it has none, of the one that `issue` stores.
    Async<Reply> sign_in(Connection& connection, const request::Hello& hello, const Issue& issue);
    /// Runs `work` under the player's lock, unless the connection has lost its player meanwhile.
    Async<Message> act(Connection& connection, const Action& work);

    // The caller of these holds the player's lock. The connection at `asker` is left for its handler to answer or
    // close.

    message::Identity change_profile(Transaction& transaction, PlayerId player, const Profile& profile,
                                     std::optional<Link> asker = {});
    void revoke(Transaction& transaction, PlayerId player, const Token& token, std::optional<Link> asker = {});
    /// Closes all of the player's connections.
    void dismiss(Transaction& transaction, PlayerId player, CloseCode code, std::optional<Link> asker = {});
    void erase(Transaction& transaction, PlayerId player, std::optional<Link> asker = {});

    /// Answers `ok` to a request that has ended the connection's own token, and closes it.
    static Reply sign_out(Connection& connection);

private:
    struct SignedIn;

    Async<Reply> hello(Connection& connection, request::Hello hello);
    SignedIn welcome(Transaction& transaction, const request::Hello& hello, OwnedToken owned, const Link& link);
    void make_room(Transaction& transaction, PlayerId player, TokenId token, bool is_shared);
    void close(Transaction& transaction, PlayerId player, const Link& link, CloseCode code, std::optional<Link> asker);
    bool disconnect(Transaction& transaction, PlayerId player, const Link& link);
    void leave(Transaction& transaction, PlayerId player, const Link& link, Change change);
    void match_connections(Transaction& transaction, Router& router);
    bool take_over(Transaction& transaction, ServerId dead);

    Config config_;
    Store& store_;
    Scrubber scrubber_;
    /// Counts, for each player, the games whose state has been sent after a welcome.
    AddressRate games_resent_;
};

}  // namespace inarow::players
