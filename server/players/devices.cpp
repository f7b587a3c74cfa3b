#include "server/players/devices.hpp"

#include <fmt/format.h>

#include "server/players/tables.hpp"

namespace inarow::players {

Devices::Devices(const Limits& limits, Router& router, Players& players)
    : players_(players), changes_(limits.unless_lifted({2, 200}), "the limit on new names and tokens") {
    router.on<request::Rename>(std::bind_front(&Devices::rename, this));
    router.on<request::NewToken>(std::bind_front(&Devices::issue_token, this));
    router.on<request::Tokens>(std::bind_front(&Devices::list_tokens, this));
    router.on<request::Revoke>(std::bind_front(&Devices::revoke, this));
}

void Devices::charge(Connection& connection) {
    if (const auto wait = changes_.charge(connection.address(), connection.arrived()))
        throw Refusal{rate_limited("Too many new names and tokens have come from this address.", *wait)};
}

Async<Reply> Devices::rename(Connection& connection, request::Rename request) {
    require_full_token(connection);
    charge(connection);
    const PlayerId player = connection.state<Identity>().player;
    const Players::Action action = [&](Transaction& transaction) -> Message {
        Profile profile = read_profile(transaction.sql(), player);
        profile.name = request.name;
        return players_.change_profile(transaction, player, profile, connection.link());
    };
    co_return co_await players_.act(connection, action);
}

Async<Reply> Devices::issue_token(Connection& connection, request::NewToken request) {
    require_full_token(connection);
    charge(connection);
    const PlayerId player = connection.state<Identity>().player;
    const std::string secret = new_token();
    const Players::Action action = [&](Transaction& transaction) -> Message {
        if (read_tokens(transaction.sql(), player).size() >= max_tokens) {
            return message::Error{ErrorCode::NotAllowed,
                                  fmt::format("A player may have {} tokens; revoke one first.", max_tokens)};
        }
        const Token token{
            .hash = sha256(secret), .label = request.label, .created_at = transaction.now(), .only_plays = true};
        write_token(transaction.sql(), player, token);
        return message::Token{secret, token.id(), request.label};
    };
    co_return co_await players_.act(connection, action);
}

Async<Reply> Devices::list_tokens(Connection& connection, request::Tokens) {
    require_full_token(connection);
    const PlayerId player = connection.state<Identity>().player;
    const TokenId current = connection.state<Identity>().token;
    const Players::Action action = [&](Transaction& transaction) -> Message {
        message::Tokens list;
        for (const Token& token : read_tokens(transaction.sql(), player))
            list.tokens.push_back({token.id(), token.label, token.created_at, token.used_at, token.id() == current});
        return list;
    };
    co_return co_await players_.act(connection, action);
}

Async<Reply> Devices::revoke(Connection& connection, request::Revoke request) {
    require_full_token(connection);
    const PlayerId player = connection.state<Identity>().player;
    const Players::Action action = [&](Transaction& transaction) -> Message {
        const std::vector<Token> tokens = read_tokens(transaction.sql(), player);
        const auto token = std::ranges::find(tokens, request.token_id, &Token::id);
        if (token == tokens.end())
            return message::Error{ErrorCode::BadToken, "You have no token with that id.", "token_id"};
        players_.revoke(transaction, player, *token, connection.link());
        return message::Ok{};
    };
    const Message reply = co_await players_.act(connection, action);
    const bool was_own = request.token_id == connection.state<Identity>().token;
    co_return was_own&& std::holds_alternative<message::Ok>(reply) ? Players::sign_out(connection) : Reply(reply);
}

}  // namespace inarow::players
