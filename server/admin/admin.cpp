#include "server/admin/admin.hpp"

#include <fmt/format.h>

#include "protocol/overloaded.hpp"
#include "server/games/hosts.hpp"
#include "server/platform/log.hpp"
#include "server/players/tables.hpp"

namespace inarow::admin {
namespace {

using players::Profile;
using players::Standing;

/// It has 100 bits.
std::string new_password() {
    return new_token().substr(0, 20);
}

std::string_view bearer_token(const HttpRequest& request) {
    constexpr std::string_view scheme = "bearer ";
    const std::string_view header = request.header("authorization");
    const bool has_scheme =
        header.size() > scheme.size() && fold_typed(header.substr(0, scheme.size())) + ' ' == scheme;
    return has_scheme ? trim_spaces(header.substr(scheme.size())) : std::string_view();
}

std::optional<PlayerId> find_player(Transaction& transaction, const std::string& handle_or_id) {
    Sql& sql = transaction.sql();
    const auto player = parse_player_id(handle_or_id);
    if (!player) return players::find_by_handle(sql, handle_or_id);
    if (players::is_stored(sql, *player)) return player;
    // One who is playing without a hello needs a row for the change.
    if (!players::read_presence(transaction, *player).is_online()) return std::nullopt;
    players::add_player(sql, *player, players::guest_profile(*player), std::nullopt);
    return player;
}

/// A line for the log. It names an erased player by their id alone.
std::string describe(const AdminRequest& request, const Message& reply) {
    const auto* error = std::get_if<message::Error>(&reply);
    std::string subject =
        std::visit(Overloaded{[](const request::admin::Create& create) { return create.handle; },
                              [](const request::admin::Abort& abort) { return to_string(abort.game); },
                              [](const auto& other) { return other.player; }},
                   request);
    const auto add_id = [&](const auto* about) {
        if (about == nullptr) return;
        const std::string id = to_string(about->player.id);
        const bool is_by_id = subject == id || std::holds_alternative<request::admin::Erase>(request);
        subject = is_by_id ? id : fmt::format("{} ({})", subject, id);
    };
    add_id(std::get_if<message::Identity>(&reply));
    add_id(std::get_if<message::Password>(&reply));
    return fmt::format("{} {}: {}", std::visit([](const auto& kind) { return kind.type; }, request), subject,
                       error == nullptr ? "done" : error->message);
}

}  // namespace

Admin::Admin(Config config, Router& router, HttpRouter& routes, Store& store, players::Passwords& passwords,
             players::Players& players, games::Hosts& hosts)
    : config_(std::move(config)),
      store_(store),
      passwords_(passwords),
      players_(players),
      hosts_(hosts),
      wrong_secrets_({1.0 / 10, 10}) {
    routes.post({.path = "/admin", .handler = std::bind_front(&Admin::serve, this), .longest_body = max_request_bytes});
    if (!config_.forbids_chat) return;
    router.on<request::Say>([](Connection& connection, const request::Say&) {
        connection.reply(message::Error{ErrorCode::NotAllowed, "This server has no chat."});
    });
}

std::optional<HttpResponse> Admin::check_secret(const HttpRequest& request) {
    const Instant now = request.loop->now();
    if (config_.secret.empty()) {
        return json_response(
            message::Error{ErrorCode::NotAllowed, "This server was started without INAROW_ADMIN_TOKEN."});
    }
    if (const auto wait = wrong_secrets_.shortage(request.address, now)) {
        return json_response(rate_limited("Too many wrong secrets have come from this address.", *wait));
    }
    if (is_same_secret(bearer_token(request), config_.secret)) return std::nullopt;
    wrong_secrets_.charge(request.address, now);
    log::warning(fmt::format("admin at {}: refused, for a wrong secret", request.address));
    return json_response(message::Error{ErrorCode::NotAllowed, "That is not this server's INAROW_ADMIN_TOKEN."});
}

Async<HttpResponse> Admin::serve(const HttpRequest& request) {
    if (auto refusal = check_secret(request)) co_return std::move(*refusal);
    const auto decoded = decode_admin_request(request.body);
    if (const auto* error = std::get_if<message::Error>(&decoded.content)) co_return json_response(*error);
    const auto& action = std::get<AdminRequest>(decoded.content);

    Async<Message> work = std::visit([&](const auto& kind) { return carry_out(*request.loop, kind); }, action);
    Message reply;
    try {
        reply = co_await std::move(work);
    } catch (const Refusal& refusal) {
        reply = refusal.error;
    } catch (const StoreFailure&) {
        reply = store_unavailable();
    }
    log::info(fmt::format("admin at {}: {}", request.address, describe(action, reply)));
    co_return json_response(reply);
}

Async<Message> Admin::change_player(EventLoop& loop, const std::string& handle_or_id, Change change) {
    co_return co_await store_.transact(loop, [&](Transaction& transaction) -> Message {
        if (const auto player = find_player(transaction, handle_or_id)) {
            transaction.lock({players::lock_of(*player)});
            Profile profile = players::read_profile(transaction.sql(), *player);
            if (profile.standing != Standing::Erased) return change(transaction, *player, std::move(profile));
        }
        return message::Error{ErrorCode::NoSuchPlayer, "No player has that handle or id.", "player"};
    });
}

Async<Message> Admin::carry_out(EventLoop& loop, const request::admin::Create& request) {
    const std::string password = new_password();
    const std::string hash = co_await passwords_.hash(loop, password);
    co_return co_await store_.transact(loop, [&](Transaction& transaction) -> Message {
        const PlayerId player = new_player_id();
        if (!players::add_account(transaction, player, request.handle, hash)) return players::handle_taken();
        const Profile profile{request.handle, request.handle};
        players::add_player(transaction.sql(), player, profile, std::nullopt);
        return message::Password{players::person_view(player, profile), password};
    });
}

Async<Message> Admin::carry_out(EventLoop& loop, const request::admin::ResetPassword& request) {
    const std::string password = new_password();
    const std::string hash = co_await passwords_.hash(loop, password);
    const Change reset = [&](Transaction& transaction, PlayerId player, const Profile& profile) -> Message {
        if (!profile.handle) return message::Error{ErrorCode::NotRegistered, "That player is a guest.", "player"};
        players::write_password(transaction.sql(), player, hash);
        players::delete_tokens(transaction.sql(), player);
        players_.dismiss(transaction, player, CloseCode::Revoked);
        return message::Password{players::person_view(player, profile), password};
    };
    Async<Message> work = change_player(loop, request.player, reset);
    co_return co_await std::move(work);
}

Async<Message> Admin::carry_out(EventLoop& loop, const request::admin::Rename& request) {
    return change_player(loop, request.player,
                         [this, &request](Transaction& transaction, PlayerId player, Profile profile) {
                             profile.name = request.name;
                             return players_.change_profile(transaction, player, profile);
                         });
}

Async<Message> Admin::carry_out(EventLoop& loop, const request::admin::Ban& request) {
    return change_player(loop, request.player, [this](Transaction& transaction, PlayerId player, Profile profile) {
        profile.standing = Standing::Banned;
        message::Identity banned = players_.change_profile(transaction, player, profile);
        players_.dismiss(transaction, player, CloseCode::Banned);
        return banned;
    });
}

Async<Message> Admin::carry_out(EventLoop& loop, const request::admin::Unban& request) {
    return change_player(loop, request.player, [this](Transaction& transaction, PlayerId player, Profile profile) {
        profile.standing = Standing::Good;
        return players_.change_profile(transaction, player, profile);
    });
}

Async<Message> Admin::carry_out(EventLoop& loop, const request::admin::Erase& request) {
    return change_player(loop, request.player, [this](Transaction& transaction, PlayerId player, const Profile&) {
        players_.erase(transaction, player);
        return message::Identity{players::person_view(player, players::read_profile(transaction.sql(), player))};
    });
}

Async<Message> Admin::carry_out(EventLoop& loop, const request::admin::Abort& request) {
    return hosts_.ask(loop, request.game, games::command::Cancel{});
}

}  // namespace inarow::admin
