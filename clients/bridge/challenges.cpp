#include "clients/bridge/challenges.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "clients/bridge/log.hpp"
#include "clients/match/blocking_client.hpp"

namespace inarow::bridge {

Challenges::Challenges(connection::EventLoop& loop, connection::Client& client, const Options& options,
                       std::function<bool()> has_room)
    : client_(client), has_room_(std::move(has_room)), pause_(loop), check_(loop, options) {}

void Challenges::receive(const Message& message, const Request* answers) {
    if (const auto* welcome = std::get_if<message::Welcome>(&message)) {
        // Those that are still open follow.
        me_ = welcome->player.id;
        open_.clear();
        waiting_in_.reset();
        joining_ = false;
    } else if (const auto* join = std::get_if<request::Join>(answers)) {
        joined(join->room, message);
    } else if (const auto* invitation = std::get_if<message::Invitation>(&message)) {
        update(*invitation);
    } else if (answers == nullptr && std::holds_alternative<message::Error>(message)) {
        waiting_in_.reset();  // Only the end of a wait is told in this way.
    } else {
        return;
    }
    advance();
}

std::deque<Challenges::Challenge>::iterator Challenges::find(const std::string& room) {
    return std::ranges::find_if(open_, [&](const Challenge& each) { return each.invitation.room == room; });
}

void Challenges::forget(const std::string& room) {
    if (const auto found = find(room); found != open_.end()) open_.erase(found);
    if (waiting_in_ == room) waiting_in_.reset();
}

void Challenges::update(const message::Invitation& invitation) {
    if (invitation.state != InvitationState::Open) return forget(invitation.room);
    if (!invitation.to || invitation.to->id != me_ || find(invitation.room) != open_.end()) return;
    // It goes before those that have been tried, whose makers were away.
    open_.insert(std::ranges::find(open_, true, &Challenge::checked), {invitation});
    pause_.cancel();
}

void Challenges::advance() {
    if (open_.empty() || joining_ || checking_ || pause_.running() || !has_room_()) return;
    if (!open_.front().checked) return check(open_.front().invitation);
    if (open_.size() == 1 && waiting_in_ == open_.front().invitation.room) return;
    if (std::exchange(waiting_in_, std::nullopt)) client_.send(request::Cancel{});
    client_.send(request::Join{.room = open_.front().invitation.room, .opening_rules = true});
    joining_ = true;
    std::rotate(open_.begin(), open_.begin() + 1, open_.end());
}

void Challenges::check(const message::Invitation& invitation) {
    checking_ = true;
    check_.start(invitation.settings.rules, [this, invitation](const std::optional<std::string>& refusal) {
        checking_ = false;
        if (refusal) {
            warn(fmt::format("declined a challenge from {}: {}", name_of(invitation.from), *refusal));
            client_.send(request::Withdraw{invitation.room});
            forget(invitation.room);
        } else if (const auto found = find(invitation.room); found != open_.end()) {
            found->checked = true;
        }
        advance();
    });
}

void Challenges::joined(const std::string& room, const Message& reply) {
    joining_ = false;
    const auto* error = std::get_if<message::Error>(&reply);
    if (std::holds_alternative<message::Waiting>(reply)) {
        waiting_in_ = room;
    } else if (error == nullptr) {
        return forget(room);
    } else if (error->code == ErrorCode::AlreadyWaiting) {
        client_.send(request::Cancel{});
        waiting_in_.reset();
    } else if (!match::is_busy(error->code)) {
        if (error->code != ErrorCode::NoSuchRoom) warn("cannot accept a challenge: " + error->message);
        return forget(room);
    }
    const bool more_to_try = std::ranges::find(open_, false, &Challenge::checked) != open_.end();
    if (error != nullptr || !more_to_try) pause_.start(std::chrono::seconds(1), [this] { advance(); });
}

}  // namespace inarow::bridge
