#include "server/admin/client.hpp"

#include <cstdio>
#include <stdexcept>

#include <fmt/format.h>

#include "protocol/codec.hpp"
#include "server/platform/net/http_client.hpp"

namespace inarow::admin {
namespace {

std::string introduce(const message::Person& person) {
    const std::string handle = person.handle ? fmt::format("@{}, ", *person.handle) : "";
    return printable(fmt::format("{}\"{}\", id {}", handle, person.name, to_string(person.id)));
}

std::string_view past_tense(const AdminRequest& request) {
    if (std::holds_alternative<request::admin::Rename>(request)) return "renamed";
    if (std::holds_alternative<request::admin::Erase>(request)) return "erased";
    return std::holds_alternative<request::admin::Ban>(request) ? "banned" : "unbanned";
}

}  // namespace

void run_command(const net::NetConfig& server, std::string_view secret, const AdminRequest& request) {
    const std::string body = net::post(server, "/admin", secret, encode_admin_request(request));
    const auto reply = decode_message(body);
    if (!reply) throw std::runtime_error(fmt::format("the server says: {}", trim_spaces(body)));
    const Message& content = reply->content;
    if (const auto* error = std::get_if<message::Error>(&content)) throw std::runtime_error(error->message);

    if (const auto* account = std::get_if<message::Password>(&content)) {
        // The password is alone on standard output, for scripts.
        fmt::print(stderr, "the new password of {}:\n", introduce(account->player));
        fmt::print("{}\n", printable(account->password));
    } else if (const auto* identity = std::get_if<message::Identity>(&content)) {
        fmt::print("{}: {}\n", past_tense(request), introduce(identity->player));
    } else if (const auto* game = std::get_if<message::Game>(&content)) {
        fmt::print("aborted: game {}\n", to_string(game->game));
    }
}

}  // namespace inarow::admin
