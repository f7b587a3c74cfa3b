#include "server/tournaments/feed.hpp"

#include <fmt/format.h>

#include "server/platform/sleep.hpp"
#include "server/players/players.hpp"
#include "server/tournaments/edit.hpp"

namespace inarow::tournaments {
namespace {

constexpr Millis time_between_updates{500};
constexpr int max_followed = 16;

PlayerId player_of(Connection& connection) {
    return connection.state<players::Identity>().player;
}

}  // namespace

Feed::Feed(const EventLoops& loops, Router& router, Store& store, Reader& reader, Mirrors& mirrors)
    : router_(router), reader_(reader), mirrors_(mirrors), shards_(loops.size()) {
    for (EventLoop* loop : loops) shards_[loop->index()].loop = loop;
    router.on_close.add([this](Connection& connection) {
        shards_[connection.loop().index()].subscribers.erase(connection.link().connection);
    });
    // After a failover a version may be given again, to another change.
    store.on_history_doubted.add([this](Transaction&) {
        for (Shard& shard : shards_) {
            shard.loop->post([&shard] {
                for (auto& [connection, subscriptions] : shard.subscribers) {
                    for (auto& [id, subscription] : subscriptions) subscription.sent = {};
                }
            });
        }
    });
}

Async<Feed::Shown> Feed::look(EventLoop& loop, TournamentId id) {
    const Instant now = loop.now();
    co_return co_await reader_.read(loop, [&](Sql& sql) { return mirrors_.snapshot(sql, id, now); });
}

Async<Reply> Feed::read(Connection& connection, TournamentId id, std::optional<bool> follow) {
    const auto& subscribers = shards_[connection.loop().index()].subscribers;
    if (const auto own = subscribers.find(connection.link().connection); follow == true && own != subscribers.end()) {
        const auto follows_another = [&](const auto& entry) { return entry.first != id && entry.second.follows; };
        if (std::ranges::count_if(own->second, follows_another) >= max_followed) {
            co_return message::Error{ErrorCode::TooManyGames,
                                     fmt::format("A connection may follow {} tournaments.", max_followed)};
        }
    }
    const Shown snapshot = co_await look(connection.loop(), id);
    co_return answer(connection, snapshot, follow);
}

Async<Reply> Feed::read_settled(Connection& connection, TournamentId id) {
    EventLoop& loop = connection.loop();
    const Instant deadline = loop.now() + std::chrono::seconds(2);
    Shown snapshot = co_await look(loop, id);
    for (Millis pause{5}; snapshot && snapshot->is_settling() && loop.now() < deadline; pause += pause / 2) {
        co_await sleep_for(loop, pause);
        snapshot = co_await look(loop, id);
    }
    co_return answer(connection, snapshot, std::nullopt);
}

Reply Feed::answer(Connection& connection, const Shown& snapshot, std::optional<bool> follow) {
    if (!snapshot) return no_such_tournament();
    const TournamentId id = snapshot->summary().tournament;
    Subscription& own = subscription(connection, id);
    own = {follow.value_or(own.follows), snapshot->version()};
    const bool has_part =
        snapshot->concerns(player_of(connection)) && snapshot->summary().state != TournamentState::Finished;
    if (!own.follows && !has_part) unsubscribe(shards_[connection.loop().index()], connection.link().connection, id);
    return {snapshot->encode_for(player_of(connection), snapshot->heading(connection.site())), std::nullopt};
}

void Feed::subscribe(Connection& connection, TournamentId id) {
    subscription(connection, id);
}

Feed::Subscription& Feed::subscription(Connection& connection, TournamentId id) {
    Shard& shard = shards_[connection.loop().index()];
    if (!shard.polling) shard.polling.emplace(poll(shard)).start([&shard] { shard.polling.reset(); });
    return shard.subscribers[connection.link().connection][id];
}

void Feed::unsubscribe(Shard& shard, ConnectionId connection, TournamentId id) {
    const auto subscriber = shard.subscribers.find(connection);
    if (subscriber == shard.subscribers.end()) return;
    subscriber->second.erase(id);
    if (subscriber->second.empty()) shard.subscribers.erase(subscriber);
}

Async<std::monostate> Feed::poll(Shard& shard) {
    int sent = 0;
    do {
        // With a pause that grows, a loop sends at most two thousand updates a second however many follow.
        co_await sleep_for(*shard.loop, time_between_updates + Millis(sent / 2));
        try {
            sent = co_await send_changes(shard);
        } catch (const StoreFailure&) {
            sent = 0;
        }
    } while (!shard.subscribers.empty());
    co_return {};
}

Async<int> Feed::send_changes(Shard& shard) {
    struct Audience {
        std::vector<ConnectionId> connections;
        Version least_sent{INT64_MAX};
        Shown snapshot;
        bool is_gone = false;
    };
    std::map<TournamentId, Audience> audiences;
    for (const auto& [connection, subscriptions] : shard.subscribers) {
        for (const auto& [id, subscription] : subscriptions) {
            Audience& audience = audiences[id];
            audience.connections.push_back(connection);
            audience.least_sent = std::min(audience.least_sent, subscription.sent);
        }
    }
    const Instant now = shard.loop->now();
    co_await reader_.read(*shard.loop, [&](Sql& sql) {
        for (auto& [id, audience] : audiences) {
            if (read_version(sql, id) == audience.least_sent) continue;
            try {
                audience.snapshot = mirrors_.snapshot(sql, id, now);
            } catch (const StoreFailure& damage) {
                if (!is_damage(damage)) throw;
                report_failure(fmt::format("tournament {} is refused", to_string(id)), damage);
            }
            audience.is_gone = !audience.snapshot;
        }
        return true;
    });

    constexpr int sent_between_moves = 8;
    int sent = 0;
    for (const auto& [id, audience] : audiences) {
        std::map<std::string, std::string> headings;
        for (const ConnectionId connection : audience.connections) {
            if (audience.is_gone) unsubscribe(shard, connection, id);
            if (!audience.snapshot || !send(shard, connection, *audience.snapshot, headings)) continue;
            if (++sent % sent_between_moves == 0) co_await sleep_for(*shard.loop, Millis(1));
        }
    }
    co_return sent;
}

bool Feed::send(Shard& shard, ConnectionId to, const Snapshot& snapshot, std::map<std::string, std::string>& headings) {
    const TournamentId id = snapshot.summary().tournament;
    const auto subscriber = shard.subscribers.find(to);
    if (subscriber == shard.subscribers.end() || !subscriber->second.contains(id)) return false;
    Subscription& subscription = subscriber->second[id];
    if (subscription.sent >= snapshot.version()) return false;
    subscription.sent = snapshot.version();

    Connection& connection = *router_.find(to);
    std::string& heading = headings[connection.site()];
    if (heading.empty()) heading = snapshot.heading(connection.site());
    connection.send(snapshot.encode_for(player_of(connection), heading), Urgency::Soon);
    if (!subscription.follows && !snapshot.concerns(player_of(connection))) unsubscribe(shard, to, id);
    return true;
}

}  // namespace inarow::tournaments
