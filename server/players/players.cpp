#include "server/players/players.hpp"

#include <set>

#include "server/players/tables.hpp"

namespace inarow::players {
namespace {

struct Replaced {
    static constexpr std::string_view kind = "replaced";
    ConnectionId connection{};

    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Replaced::connection}); }
};

/// Gives the player whom a hello names or makes.
std::optional<PlayerId> identify(Transaction& transaction, const request::Hello& hello, std::string_view token_hash) {
    Sql& sql = transaction.sql();
    if (hello.token) {
        const auto player = owner_of_token(sql, token_hash);
        if (player && hello.name) {
            Profile profile = read_profile(sql, *player);
            profile.name = *hello.name;
            write_profile(sql, *player, profile);
        }
        return player;
    }
    constexpr std::chrono::microseconds kept_without_a_game = std::chrono::days(1);
    const PlayerId player = new_player_id();
    add_player(sql, player, hello.name ? Profile{*hello.name} : guest_profile(player),
               transaction.next_moment() + kept_without_a_game.count());
    add_token(sql, token_hash, player);
    return player;
}

}  // namespace

Players::Players(Router& router, Store& store, Millis absence_kept) : store_(store) {
    router.on<request::Hello>(std::bind_front(&Players::hello, this));
    router.on<request::Ping>([](Connection& connection, const request::Ping&) { connection.reply(message::Ok{}); },
                             {.leaves_trace = false});
    router.on_close.add([this](Connection& connection) {
        const auto& identity = connection.state<Identity>();
        if (!identity.is_recorded) return;
        store_.submit_until_done([this, player = identity.player, link = connection.link()](Transaction& transaction) {
            leave(transaction, player, link, Change::Departure);
        });
    });

    store.on_mail<Replaced>([&router](Replaced mail) {
        router.post(mail.connection, [](Connection& connection) {
            connection.close(CloseCode::Replaced, "a newer connection has taken over this player");
        });
    });
    store.on_dead_server(std::bind_front(&Players::take_over, this));
    store.on_history_lost.add([this, &router](Transaction& transaction) { match_connections(transaction, router); });
    store.prune_with([absence_kept](Transaction& transaction, const PruningRound& round) {
        transaction.lock();
        return forget_players(transaction, round.now, round.portion) ||
               forget_absences(transaction, transaction.now() - absence_kept);
    });
}

Visitor Players::visitor_of(Connection& connection) {
    auto& identity = connection.state<Identity>();
    identity.is_recorded = true;
    return {identity.player, connection.link(), identity.has_token};
}

std::optional<message::Error> Players::admit(Transaction& transaction, const Visitor& visitor) {
    transaction.lock();
    if (is_connected(transaction, visitor.player, visitor.link)) return std::nullopt;
    if (visitor.has_token)
        return message::Error{ErrorCode::Unavailable, "A newer connection has taken over this player."};
    add_connection(transaction, visitor.player, visitor.link);
    raise_version(transaction, visitor.player, Change::Arrival);
    return std::nullopt;
}

Async<Reply> Players::hello(Connection& connection, request::Hello hello) {
    if (connection.has_succeeded()) {
        co_return message::Error{ErrorCode::BadRequest, "A hello must come before any other request.", "type"};
    }
    auto& identity = connection.state<Identity>();
    const Identity before = identity;
    const Link link = connection.link();
    const std::string token = hello.token ? *hello.token : new_token();
    const std::string token_hash = sha256(token);

    const auto signed_in =
        co_await store_.transact(connection.loop(), [&](Transaction& transaction) -> std::optional<SignedIn> {
            transaction.lock();
            const auto player = identify(transaction, hello, token_hash);
            if (!player) return std::nullopt;
            if (before.is_recorded) leave(transaction, before.player, link, Change::Departure);
            return sign_in(transaction, *player, link, hello.shared);
        });
    if (!signed_in) co_return message::Error{ErrorCode::BadToken, "This server does not know that token."};

    const Arrival& arrival = signed_in->arrival;
    identity.player = arrival.player;
    identity.has_token = identity.is_recorded = true;
    connection.reply(message::Welcome{person_view(arrival.player, signed_in->profile), token, arrival.games});
    for (const auto& greet : arrival.greetings) greet(connection);
    co_return Reply::elsewhere();
}

Players::SignedIn Players::sign_in(Transaction& transaction, PlayerId player, const Link& link, bool is_shared) {
    // The presence changes once, so the opponents notice nothing when one connection replaces another.
    for (const Link& older : read_presence(transaction, player).links) {
        disconnect(transaction, player, older);
        transaction.send(older.server, Replaced{older.connection});
    }
    add_connection(transaction, player, link);
    const Presence presence = raise_version(transaction, player, Change::Arrival);
    on_changed(transaction, presence, Change::Arrival);
    SignedIn signed_in{presence.profile, {player, is_shared}};
    on_arrival(transaction, signed_in.arrival);
    return signed_in;
}

bool Players::disconnect(Transaction& transaction, PlayerId player, const Link& link) {
    if (!remove_connection(transaction, player, link)) return false;
    const bool was_last = transaction.run("SELECT 1 FROM connections WHERE player = $1 LIMIT 1", {player}).empty();
    on_disconnected(transaction, player, link, was_last);
    return true;
}

void Players::leave(Transaction& transaction, PlayerId player, const Link& link, Change change) {
    transaction.lock();
    if (disconnect(transaction, player, link))
        on_changed(transaction, raise_version(transaction, player, change), change);
}

/// A connection whose hello was lost is sent away to say it again, and one whose end was lost is ended again.
void Players::match_connections(Transaction& transaction, Router& router) {
    const auto stored = std::make_shared<std::set<std::pair<ConnectionId, PlayerId>>>();
    for (const SqlRow& row :
         transaction.run("SELECT connection, player FROM connections WHERE server = $1", {store_.here()})) {
        stored->emplace(row[0].as<ConnectionId>(), row[1].as<PlayerId>());
    }
    transaction.after_commit([this, &router, stored] {
        router.post_to_all([stored](Connection& connection) {
            const auto& identity = connection.state<Identity>();
            if (!identity.has_token || stored->contains({connection.link().connection, identity.player})) return;
            connection.close(CloseCode::Restarting, "the database has lost your hello");
        });
        for (const auto& entry : *stored) {
            router.loop_of(entry.first).post([this, &router, id = entry.first, player = entry.second] {
                Connection* connection = router.find(id);
                if (connection != nullptr && connection->state<Identity>().player == player) return;
                store_.submit_until_done([this, id, player](Transaction& later) {
                    leave(later, player, {store_.here(), id}, Change::Loss);
                });
            });
        }
    });
}

bool Players::take_over(Transaction& transaction, ServerId dead) {
    constexpr std::size_t portion = 200;
    const SqlRows rows =
        transaction.run("SELECT player, connection FROM connections WHERE server = $1 LIMIT $2", {dead, portion});
    for (const SqlRow& row : rows)
        leave(transaction, row[0].as<PlayerId>(), {dead, row[1].as<ConnectionId>()}, Change::Loss);
    return rows.size() == portion;
}

}  // namespace inarow::players
