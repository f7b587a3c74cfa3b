#include "clients/bridge/script_process.hpp"

#include <random>
#include <utility>

#include <fmt/format.h>

#include "clients/match/errors.hpp"
#include "clients/match/script.hpp"

namespace inarow::bridge {
namespace {

using match::PlayerFault;

constexpr std::size_t most_peers = 8;
/// A script that tries every cell of the largest board stays within this.
constexpr std::size_t most_request_bytes = std::size_t{128} << 10;

std::string secret_room() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
}

std::optional<std::string> room_of(const Request& request) {
    if (const auto* join = std::get_if<request::Join>(&request)) return join->room;
    if (const auto* play = std::get_if<request::Play>(&request)) return play->room;
    return std::nullopt;
}

}  // namespace

ScriptProcess::ScriptProcess(const match::Command& command, message::Person me, const match::Poller& poller)
    : poller_(poller),
      me_(std::move(me)),
      room_(secret_room()),
      listener_(poller.loop(), [this](connection::Incoming& incoming) { accept(incoming); }),
      child_(poller, command, match::script_environment(listener_.address(), room_)) {}

void ScriptProcess::accept(connection::Incoming& incoming) {
    if (seated_ != nullptr) return;
    if (peers_.size() == most_peers) peers_.pop_front();
    Peer& peer = peers_.emplace_back();
    const auto on_text = [&peer](std::string_view text) {
        constexpr std::size_t least_counted = 32;
        peer.bytes_sent += std::max(text.size(), least_counted);
        if (peer.bytes_sent > most_request_bytes) return peer.socket.reset();
        peer.inbox.emplace_back(text);
    };
    peer.socket.emplace(
        poller_.loop(), incoming,
        connection::WebSocket::Events{
            .on_open = [] {}, .on_text = on_text, .on_close = [&peer](const auto&) { peer.socket.reset(); }});
}

ScriptProcess::Asked ScriptProcess::await_join(Millis allowed) {
    const match::Instant deadline = match::now() + allowed;
    do {
        for (Peer& peer : peers_) {
            while (auto asked = take(peer)) {
                if (room_of(asked->request) == room_) {
                    seated_ = &peer;
                    return std::move(*asked);
                }
                send(peer, message::Error{ErrorCode::NoSuchRoom, "Join the room in INAROW_ROOM."}, asked->id);
            }
        }
        match::check_flooding(child_);
        if (child_.ended()) throw PlayerFault("crashed or quit before joining: " + child_.describe_end());
    } while (poller_.wait(deadline));
    throw PlayerFault(match::describe_timeout(child_, fmt::format("it did not join in {} ms", allowed.count())));
}

std::optional<ScriptProcess::Asked> ScriptProcess::take() {
    // What a flood asked for is not worth the server's time.
    if (seated_->bytes_sent > most_request_bytes) throw PlayerFault("flooded its connection with requests");
    return take(*seated_);
}

std::optional<ScriptProcess::Asked> ScriptProcess::take(Peer& peer) {
    while (!peer.inbox.empty()) {
        auto [id, content] = decode_request(peer.inbox.front());
        peer.inbox.pop_front();
        auto* request = std::get_if<Request>(&content);
        if (request == nullptr) {
            send(peer, std::get<message::Error>(content), id);
        } else if (std::holds_alternative<request::Hello>(*request)) {
            send(peer, message::Welcome{.player = me_, .token = "inarow-bridge-keeps-the-token"}, id);
        } else if (std::holds_alternative<request::Ping>(*request)) {
            send(peer, message::Ok{}, id);
        } else {
            return Asked{std::move(id), std::move(*request)};
        }
    }
    return std::nullopt;
}

void ScriptProcess::send(const Message& message, const std::optional<RequestId>& id) {
    send(*seated_, message, id);
}

void ScriptProcess::send(Peer& peer, const Message& message, const std::optional<RequestId>& id) {
    if (!peer.socket) return;
    std::string text = encode_message(message);
    if (id) add_id(text, *id);
    peer.socket->send(std::move(text));
}

void ScriptProcess::check() {
    match::check_flooding(child_);
    if (seated_->socket && !child_.ended()) return;
    child_.let_end();
    throw PlayerFault(child_.ended() ? "crashed or quit: " + child_.describe_end() : "left the game");
}

void ScriptProcess::begin_turn() {
    child_.forget_output();
    if (seated_->socket) seated_->bytes_sent = 0;
}

}  // namespace inarow::bridge
