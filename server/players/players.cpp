#include "server/players/players.hpp"

#include <set>

#include "server/players/tables.hpp"

namespace inarow::players {
namespace {

constexpr std::size_t max_connections = 16;

struct Dismissed {
    static constexpr std::string_view kind = "dismissed";
    ConnectionId connection{};
    std::optional<CloseCode> code;

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Dismissed::connection}, Tag{2, &Dismissed::code});
    }
};

std::string_view reason_for(CloseCode code) {
    if (code == CloseCode::Banned) return "the operator has banned this player";
    return code == CloseCode::Revoked ? "this token has been revoked" : "a newer connection has taken over this player";
}

message::Error connection_lost() {
    return {ErrorCode::Unavailable, "This connection has been replaced or signed out."};
}

std::optional<message::Error> add_guest(Transaction& transaction, const std::optional<std::string>& name,
                                        const std::string& token_hash) {
    constexpr std::chrono::microseconds kept_without_a_game = std::chrono::days(1);
    const PlayerId player = new_player_id();
    add_player(transaction.sql(), player, name ? Profile{*name} : guest_profile(player),
               transaction.next_moment() + kept_without_a_game.count());
    write_token(transaction.sql(), player,
                {.hash = token_hash, .created_at = transaction.now(), .used_at = transaction.now()});
    return std::nullopt;
}

/// Takes its owner's lock. The token may have been revoked before that was had, so it is read again.
std::optional<OwnedToken> lock_token(Transaction& transaction, const std::string& hash) {
    auto owned = find_token(transaction.sql(), hash);
    if (!owned || !transaction.is_shared()) return owned;
    transaction.lock({lock_of(owned->owner)});
    return find_token(transaction.sql(), hash);
}

}  // namespace

void require_hello(Connection& connection) {
    if (!connection.state<Identity>().has_token)
        throw Refusal{{ErrorCode::NotRegistered, "That is for a player who has said hello or logged in."}};
}

void require_full_token(Connection& connection) {
    require_hello(connection);
    if (connection.state<Identity>().only_plays) throw Refusal{token_only_plays()};
}

void require_first_request(Connection& connection) {
    if (connection.has_succeeded())
        throw Refusal{{ErrorCode::BadRequest, "A hello or login must come before any other request.", "type"}};
}

message::Error accounts_only() {
    return {ErrorCode::NotRegistered, "This server is private: log in to an account that its operator has made."};
}

message::Error token_only_plays() {
    return {ErrorCode::NotAllowed, "This token comes from new_token, and can only play."};
}

message::Error banned() {
    return {ErrorCode::Banned, "The operator has banned this player."};
}

message::Error handle_taken() {
    return {ErrorCode::HandleTaken, "That handle is taken.", "handle"};
}

struct Players::SignedIn {
    Profile profile;
    Token token;
    Arrival arrival;
};

Players::Players(const Config& config, const Limits& limits, Router& router, Store& store, Millis absence_kept)
    : config_(config), store_(store), scrubber_(store), games_resent_(limits.unless_lifted({50, 1000})) {
    router.on<request::Hello>(std::bind_front(&Players::hello, this));
    router.on<request::Ping>([](Connection& connection, const request::Ping&) { connection.reply(message::Ok{}); },
                             {.leaves_trace = false});
    if (config.is_private)
        router.on_open.add([](Connection& connection) { connection.state<Identity>().needs_account = true; });
    router.on_close.add([this](Connection& connection) {
        const auto& identity = connection.state<Identity>();
        if (!identity.is_recorded) return;
        store_.submit_until_done([this, player = identity.player, link = connection.link()](Transaction& transaction) {
            leave(transaction, player, link, Change::Departure);
        });
    });

    store.on_mail<Dismissed>([&router](Dismissed mail) {
        const CloseCode code = mail.code.value_or(CloseCode::Replaced);
        router.post(mail.connection, [code](Connection& connection) { connection.close(code, reason_for(code)); });
    });
    store.on_mail<Told>([&router](const Told& mail) {
        router.post(mail.connection, [mail](Connection& connection) {
            if (mail.is_account) connection.state<Identity>().is_account = true;
            connection.send(mail.text);
        });
    });
    store.on_dead_server(std::bind_front(&Players::take_over, this));
    store.on_history_lost.add([this, &router](Transaction& transaction) { match_connections(transaction, router); });
    store.prune_with([absence_kept](Transaction& transaction, const PruningRound& round) {
        transaction.lock({all_locks});
        return forget_players(transaction, round.now, round.portion) ||
               forget_absences(transaction, transaction.now() - absence_kept);
    });
}

Visitor Players::visitor_of(Connection& connection) {
    auto& identity = connection.state<Identity>();
    identity.is_recorded = true;
    return {identity.player, connection.link(), identity.has_token, identity.is_account, identity.needs_account};
}

std::optional<message::Error> Players::admit(Transaction& transaction, const Visitor& visitor) {
    if (visitor.needs_account && !visitor.is_account) return accounts_only();
    transaction.lock({lock_of(visitor.player)});
    if (is_connected(transaction, visitor.player, visitor.link)) return std::nullopt;
    if (visitor.has_token) return connection_lost();
    add_connection(transaction, visitor.player, visitor.link);
    raise_version(transaction, visitor.player, Change::Arrival);
    return std::nullopt;
}

Async<Message> Players::act(Connection& connection, const Action& work) {
    const Visitor visitor = visitor_of(connection);
    co_return co_await store_.transact(
        connection.loop(),
        [&](Transaction& transaction) {
            const auto refusal = admit(transaction, visitor);
            return refusal ? Message(*refusal) : work(transaction);
        },
        Priority::Low);
}

Async<Reply> Players::hello(Connection& connection, request::Hello hello) {
    require_first_request(connection);
    if (config_.is_private && !hello.token) co_return accounts_only();
    const Issue issue = [&](Transaction& transaction, const std::string& token_hash) {
        return add_guest(transaction, hello.name, token_hash);
    };
    co_return co_await sign_in(connection, hello, issue);
}

Async<Reply> Players::sign_in(Connection& connection, const request::Hello& hello, const Issue& issue) {
    auto& identity = connection.state<Identity>();
    const Identity before = identity;
    const Link link = connection.link();
    const Instant arrived = connection.arrived();
    const std::string token = hello.token ? *hello.token : new_token();
    const std::string token_hash = sha256(token);

    const auto outcome = co_await store_.transact(
        connection.loop(), [&](Transaction& transaction) -> std::variant<message::Error, SignedIn> {
            if (auto refusal = hello.token ? std::nullopt : issue(transaction, token_hash)) return *refusal;
            const auto owned = lock_token(transaction, token_hash);
            if (!owned) return message::Error{ErrorCode::BadToken, "This server does not know that token."};
            const Profile profile = read_profile(transaction.sql(), owned->owner);
            if (profile.standing != Standing::Good) return banned();
            if (config_.is_private && !profile.handle) return accounts_only();
            // A login has stored its token by now, and has limits of its own.
            if (const auto wait = games_resent_.shortage(to_string(owned->owner), arrived); wait && hello.token)
                return rate_limited("This player has come back to their games too often.", *wait);
            if (before.is_recorded) leave(transaction, before.player, link, Change::Departure);
            SignedIn signed_in = welcome(transaction, hello, *owned, link);
            // It is charged before the commit, so that the hellos of one transaction cannot all slip through.
            games_resent_.charge(to_string(owned->owner), arrived, static_cast<double>(signed_in.arrival.games.size()));
            return signed_in;
        });
    if (const auto* refusal = std::get_if<message::Error>(&outcome)) co_return *refusal;

    const auto& signed_in = std::get<SignedIn>(outcome);
    const Arrival& arrival = signed_in.arrival;
    identity.player = arrival.player;
    identity.token = signed_in.token.id();
    identity.has_token = identity.is_recorded = true;
    identity.only_plays = signed_in.token.only_plays;
    identity.is_account = signed_in.profile.handle.has_value();
    connection.reply(message::Welcome{person_view(arrival.player, signed_in.profile), token, arrival.games});
    for (const auto& greet : arrival.greetings) greet(connection);
    co_return Reply::elsewhere();
}

Players::SignedIn Players::welcome(Transaction& transaction, const request::Hello& hello, OwnedToken owned,
                                   const Link& link) {
    Sql& sql = transaction.sql();
    auto& [player, token] = owned;
    // A client that keeps coming back must not cost a write each time.
    if (!token.used_at || transaction.now() - *token.used_at >= std::chrono::hours(1)) {
        token.used_at = transaction.now();
        write_token(sql, player, token);
    }
    // The presence changes once, so the opponents notice nothing when one connection replaces another.
    make_room(transaction, player, token.id(), hello.shared);
    if (hello.token && hello.name && !token.only_plays) {
        Profile profile = read_profile(sql, player);
        if (std::exchange(profile.name, *hello.name) != *hello.name) {
            write_profile(sql, player, profile);
            on_new_profile(transaction, player, profile);
            tell(transaction, player, message::Identity{person_view(player, read_profile(sql, player))});
        }
    }
    add_connection(transaction, player, link, token.id(), hello.shared);
    const Presence presence = raise_version(transaction, player, Change::Arrival);
    on_changed(transaction, presence, Change::Arrival);
    SignedIn signed_in{presence.profile, token, {player, hello.shared}};
    on_arrival(transaction, signed_in.arrival);
    return signed_in;
}

void Players::make_room(Transaction& transaction, PlayerId player, TokenId token, bool is_shared) {
    std::vector<Link> staying;
    for (const ConnectionRow& older : read_connections(transaction, player)) {
        if (older.token == token && !(older.is_shared && is_shared)) {
            close(transaction, player, older.link, CloseCode::Replaced, {});
        } else {
            staying.push_back(older.link);
        }
    }
    if (staying.size() >= max_connections) close(transaction, player, staying.front(), CloseCode::Replaced, {});
}

message::Identity Players::change_profile(Transaction& transaction, PlayerId player, const Profile& profile,
                                          std::optional<Link> asker) {
    write_profile(transaction.sql(), player, profile);
    on_new_profile(transaction, player, profile);
    const Presence presence = raise_version(transaction, player, Change::Profile);
    on_changed(transaction, presence, Change::Profile);
    message::Identity identity{person_view(player, presence.profile)};
    if (profile.standing == Standing::Good) tell(transaction, player, identity, asker);
    return identity;
}

void Players::revoke(Transaction& transaction, PlayerId player, const Token& token, std::optional<Link> asker) {
    delete_token(transaction.sql(), token);
    std::vector<ConnectionRow> connections = read_connections(transaction, player);
    std::erase_if(connections, [&](const ConnectionRow& connection) { return connection.token != token.id(); });
    if (connections.empty()) return;
    for (const ConnectionRow& connection : connections)
        close(transaction, player, connection.link, CloseCode::Revoked, asker);
    on_changed(transaction, raise_version(transaction, player, Change::Departure), Change::Departure);
}

void Players::dismiss(Transaction& transaction, PlayerId player, CloseCode code, std::optional<Link> asker) {
    const std::vector<ConnectionRow> connections = read_connections(transaction, player);
    if (connections.empty()) return;
    for (const ConnectionRow& connection : connections) close(transaction, player, connection.link, code, asker);
    on_changed(transaction, raise_version(transaction, player, Change::Departure), Change::Departure);
}

void Players::erase(Transaction& transaction, PlayerId player, std::optional<Link> asker) {
    write_password(transaction.sql(), player, {});
    delete_tokens(transaction.sql(), player);
    change_profile(transaction, player, {.name = "Anonymous", .standing = Standing::Erased});
    dismiss(transaction, player, CloseCode::Revoked, asker);
    scrubber_.scrub_after(transaction);
}

Reply Players::sign_out(Connection& connection) {
    connection.reply(message::Ok{});
    connection.close(CloseCode::Revoked, reason_for(CloseCode::Revoked));
    return Reply::elsewhere();
}

void Players::close(Transaction& transaction, PlayerId player, const Link& link, CloseCode code,
                    std::optional<Link> asker) {
    disconnect(transaction, player, link);
    if (link != asker) transaction.send(link.server, Dismissed{link.connection, code});
}

bool Players::disconnect(Transaction& transaction, PlayerId player, const Link& link) {
    if (!remove_connection(transaction, player, link)) return false;
    const bool was_last = transaction.run("SELECT 1 FROM connections WHERE player = $1 LIMIT 1", {player}).empty();
    on_disconnected(transaction, player, link, was_last);
    return true;
}

void Players::leave(Transaction& transaction, PlayerId player, const Link& link, Change change) {
    transaction.lock({lock_of(player)});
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
