#include "server/reviews/followers.hpp"

#include <utility>

#include <fmt/format.h>

#include "server/reviews/tables.hpp"

namespace inarow::reviews {
namespace {

/// How many moves of each review a connection has been sent.
struct Following : ConnectionState {
    std::map<ReviewId, std::size_t> moves_sent;
};

}  // namespace

Followers::Followers(EventLoop& loop, Router& router, Reader& reader)
    : loop_(loop), router_(router), reader_(reader), timer_(loop) {
    router.on_close.add([this](Connection& connection) {
        for (const auto& entry : connection.state<Following>().moves_sent) {
            loop_.post([this, follower = connection.link().connection, id = entry.first] { unfollow(follower, id); });
        }
    });
}

void Followers::require_room(Connection& connection, ReviewId id) {
    constexpr std::size_t most = 32;
    const auto& followed = connection.state<Following>().moves_sent;
    if (followed.size() < most || followed.contains(id)) return;
    throw Refusal{
        rate_limited(fmt::format("A connection may wait for {} reviews at once.", most), std::chrono::seconds(5))};
}

void Followers::follow(Connection& connection, ReviewId id, const message::Review& told) {
    auto& moves_sent = connection.state<Following>().moves_sent;
    if (told.done) {
        moves_sent.erase(id);
        return;
    }
    moves_sent[id] = told.moves.size();
    loop_.post([this, id, follower = connection.link().connection, told = std::make_shared<message::Review>(told)] {
        Followed& followed = followed_[id];
        if (!followed.told) followed.told = told;
        followed.connections.insert(follower);
        if (!std::exchange(is_polling_, true)) poll_later();
    });
}

void Followers::unfollow(ConnectionId connection, ReviewId id) {
    const auto followed = followed_.find(id);
    if (followed == followed_.end()) return;
    followed->second.connections.erase(connection);
    if (followed->second.connections.empty()) followed_.erase(followed);
}

void Followers::poll_later() {
    timer_.start(loop_.now() + Millis(150), [this] {
        // If the store fails, the next poll makes up for it.
        poll_.emplace(poll()).start([this] {
            is_polling_ = !followed_.empty();
            if (is_polling_) poll_later();
        });
    });
}

Async<bool> Followers::poll() {
    Told told;
    for (const auto& [id, followed] : followed_) told[id] = followed.told;
    const std::vector<Update> updates = co_await reader_.read(loop_, [&](Sql& sql) { return read_updates(sql, told); });
    for (const Update& update : updates) {
        const auto followed = followed_.find(update.id);
        if (followed == followed_.end()) continue;
        followed->second.told = update.review;
        for (const ConnectionId connection : followed->second.connections) send(update, connection);
        if (update.review->done) followed_.erase(followed);
    }
    co_return true;
}

std::vector<Followers::Update> Followers::read_updates(Sql& sql, const Told& told) {
    std::vector<Update> updates;
    const auto progress = unfinished_reviews(sql);
    for (const auto& [id, last] : told) {
        const auto queued = progress.find(id);
        // Each message has all the moves, so a long review is sent only when it has grown by a sixteenth.
        const std::size_t sent = last->moves.size();
        if (queued != progress.end() && queued->second <= sent + (sent / 16)) continue;
        const std::optional<Review> review = read_review(sql, id);
        if (!review && queued != progress.end()) continue;
        message::Review view = review ? review_view(id, *review) : *last;
        // One that was deleted with its game, or was damaged, ends where it is, so that nobody waits for ever.
        if (!review) view.done = true;
        auto text = std::make_shared<const std::string>(encode_message(view));
        updates.push_back({id, std::make_shared<const message::Review>(std::move(view)), std::move(text)});
    }
    return updates;
}

void Followers::send(const Update& update, ConnectionId follower) {
    router_.post(follower, [update](Connection& connection) {
        auto& moves_sent = connection.state<Following>().moves_sent;
        const auto sent = moves_sent.find(update.id);
        // The reply to a later request may have been newer.
        if (sent == moves_sent.end() || (!update.review->done && update.review->moves.size() <= sent->second)) return;
        sent->second = update.review->moves.size();
        if (update.review->done) moves_sent.erase(sent);
        connection.send(*update.text, Urgency::Soon);
    });
}

}  // namespace inarow::reviews
