#include "server/players/accounts.hpp"

#include "server/platform/sleep.hpp"
#include "server/players/tables.hpp"

namespace inarow::players {
namespace {

message::Error bad_login() {
    return {ErrorCode::BadLogin, "The handle or the password is wrong."};
}

message::Error wrong_password() {
    return {ErrorCode::BadLogin, "That is not your password.", "password"};
}

message::Error registered_already() {
    return {ErrorCode::NotAllowed, "You have an account already."};
}

std::optional<std::string> read_password_hash(Sql& sql, PlayerId player) {
    const auto account = read_account(sql, player);
    return account ? std::optional(account->password_hash) : std::nullopt;
}

}  // namespace

struct Accounts::Credentials {
    PlayerId player{};
    std::string handle;
    /// A guest has none, and neither has a handle that is nobody's.
    std::optional<std::string> password_hash;

    /// The password may have changed while it was being checked.
    [[nodiscard]] bool still_hold(Sql& sql) const { return read_password_hash(sql, player) == password_hash; }
};

Accounts::Accounts(const Limits& limits, Router& router, Reader& reader, Metrics& metrics, Passwords& passwords,
                   Players& players)
    : reader_(reader), passwords_(passwords), players_(players), limits_(limits) {
    router.on<request::Register>(std::bind_front(&Accounts::register_account, this));
    router.on<request::Login>(std::bind_front(&Accounts::login, this));
    router.on<request::ChangePassword>(std::bind_front(&Accounts::change_password, this));
    router.on<request::EraseMe>(std::bind_front(&Accounts::erase_me, this));
    for (const auto& [outcome, count] :
         {std::pair("accepted", &logins_accepted_), std::pair("wrong", &logins_wrong_)}) {
        metrics.counter("inarow_logins_total", "Logins that were let in, or had a wrong handle or password.",
                        [count = count] { return count->load(); }, {"outcome", outcome});
    }
}

Async<Reply> Accounts::register_account(Connection& connection, request::Register request) {
    auto& identity = connection.state<Identity>();
    if (identity.needs_account && !identity.is_account) co_return accounts_only();
    require_full_token(connection);
    if (identity.is_account) co_return registered_already();
    const bool is_taken =
        co_await reader_.read(connection.loop(), [&](Sql& sql) { return is_handle_taken(sql, request.handle); });
    if (is_taken) co_return handle_taken();
    if (auto refusal = limits_.charge_registration(connection.address(), connection.loop().now())) co_return *refusal;
    const std::string hash = co_await passwords_.hash(connection.loop(), request.password);

    const PlayerId player = identity.player;
    const Players::Action action = [&](Transaction& transaction) -> Message {
        Profile profile = read_profile(transaction.sql(), player);
        if (profile.handle) return registered_already();
        if (!add_account(transaction, player, request.handle, hash)) return handle_taken();
        keep_player(transaction.sql(), player);
        if (profile == guest_profile(player)) profile.name = request.handle;
        profile.handle = request.handle;
        return players_.change_profile(transaction, player, profile, connection.link());
    };
    const Message reply = co_await players_.act(connection, action);
    if (std::holds_alternative<message::Identity>(reply)) identity.is_account = true;
    co_return reply;
}

Async<Reply> Accounts::login(Connection& connection, request::Login request) {
    if (connection.state<Identity>().has_token) require_full_token(connection);
    require_first_request(connection);
    const Credentials credentials = co_await reader_.read(connection.loop(), [&](Sql& sql) {
        // Both queries are made whether or not the handle exists, so that the time does not tell.
        const auto player = find_by_handle(sql, request.handle);
        const auto hash = read_password_hash(sql, player.value_or(PlayerId{}));
        return Credentials{player.value_or(PlayerId{}), request.handle, player ? hash : std::nullopt};
    });
    const bool is_right = co_await check_password(connection, credentials, request.password);
    if (!is_right) {
        ++logins_wrong_;
        co_return bad_login();
    }

    const Players::Issue issue = [&](Transaction& transaction,
                                     const std::string& token_hash) -> std::optional<message::Error> {
        transaction.lock({lock_of(credentials.player)});
        Sql& sql = transaction.sql();
        if (!credentials.still_hold(sql)) return bad_login();
        if (read_profile(sql, credentials.player).standing != Standing::Good) return banned();
        make_room_for_token(transaction, credentials.player);
        write_token(sql, credentials.player, {token_hash, request.label, transaction.now(), transaction.now()});
        transaction.after_commit([this] { ++logins_accepted_; });
        return std::nullopt;
    };
    const request::Hello hello{.shared = request.shared};
    co_return co_await players_.sign_in(connection, hello, issue);
}

/// A login is never refused for the number of tokens, since its owner may have none of them left. The one that goes is
/// the least missed: a bot cannot log in again, and a token that is connected is in use whatever its date.
void Accounts::make_room_for_token(Transaction& transaction, PlayerId player) {
    const std::vector<Token> tokens = read_tokens(transaction.sql(), player);
    if (tokens.size() < max_tokens) return;
    const std::vector<ConnectionRow> connections = read_connections(transaction, player);
    const auto importance = [&](const Token& token) {
        const bool is_connected = std::ranges::count(connections, std::optional(token.id()), &ConnectionRow::token) > 0;
        return std::tuple(is_connected, token.only_plays, token.used_at);
    };
    players_.revoke(transaction, player, *std::ranges::min_element(tokens, {}, importance));
}

Async<Reply> Accounts::change_password(Connection& connection, request::ChangePassword request) {
    require_full_token(connection);
    const Credentials credentials = co_await own_credentials(connection);
    if (!credentials.password_hash) co_return message::Error{ErrorCode::NotRegistered, "A guest has no password."};
    const bool is_right = co_await check_password(connection, credentials, request.password);
    if (!is_right) co_return wrong_password();
    const std::string hash = co_await passwords_.hash(connection.loop(), request.new_password);

    const TokenId current = connection.state<Identity>().token;
    const Players::Action action = [&](Transaction& transaction) -> Message {
        if (!credentials.still_hold(transaction.sql())) return wrong_password();
        write_password(transaction.sql(), credentials.player, hash);
        for (const Token& token : read_tokens(transaction.sql(), credentials.player)) {
            if (token.id() != current) players_.revoke(transaction, credentials.player, token);
        }
        return message::Ok{};
    };
    co_return co_await players_.act(connection, action);
}

Async<Reply> Accounts::erase_me(Connection& connection, request::EraseMe request) {
    require_full_token(connection);
    const Credentials credentials = co_await own_credentials(connection);
    if (credentials.password_hash) {
        if (!request.password) co_return message::Error{ErrorCode::BadLogin, "Give your password.", "password"};
        const bool is_right = co_await check_password(connection, credentials, *request.password);
        if (!is_right) co_return wrong_password();
    }
    const Players::Action action = [&](Transaction& transaction) -> Message {
        if (!credentials.still_hold(transaction.sql())) return wrong_password();
        players_.erase(transaction, credentials.player, connection.link());
        return message::Ok{};
    };
    const Message reply = co_await players_.act(connection, action);
    co_return std::holds_alternative<message::Ok>(reply) ? Players::sign_out(connection) : Reply(reply);
}

Async<Accounts::Credentials> Accounts::own_credentials(Connection& connection) {
    const PlayerId player = connection.state<Identity>().player;
    co_return co_await reader_.read(connection.loop(), [&](Sql& sql) {
        return Credentials{player, fold_typed(read_profile(sql, player).handle.value_or("")),
                           read_password_hash(sql, player)};
    });
}

Async<bool> Accounts::check_password(Connection& connection, const Credentials& credentials,
                                     const std::string& password) {
    EventLoop& loop = connection.loop();
    const Attempt attempt{connection.address(), credentials.handle, connection.arrived()};
    std::optional<message::Error> refusal = limits_.charge_check(attempt);
    if (refusal) throw Refusal{*refusal};
    if (const Millis delay = limits_.delay(attempt); delay > Millis{0}) co_await sleep_for(loop, delay);
    const std::function<bool()> check = [&] {
        refusal = limits_.find_refusal(attempt);
        if (refusal) return false;
        if (matches_hash(password, credentials.password_hash)) return true;
        limits_.count_failure(attempt);
        return false;
    };
    const bool is_right = co_await passwords_.run(loop, check);
    if (refusal) throw Refusal{*refusal};
    co_return is_right;
}

}  // namespace inarow::players
