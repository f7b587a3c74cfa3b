#include "server/service/worker.hpp"

#include <algorithm>

#include "server/prefetch.hpp"
#include "server/service/client.hpp"
#include "server/service/game_host.hpp"
#include "server/service/service.hpp"

namespace inarow {

Worker::Worker(Service& service, Lane lane, Loop& loop) : service_(service), lane_(lane), loop_(loop), timers_(loop) {}

Worker::~Worker() = default;

Client& Worker::connect(Channel& channel, Admission::Claim socket, std::string site) {
    const ConnectionId id = service_.connection_id(lane_, ++connections_made_);
    return *(clients_[id] = std::make_unique<Client>(*this, id, channel, std::move(socket), std::move(site)));
}

void Worker::disconnect(Client& client) {
    client.leave();
    clients_.erase(client.id());
}

Client* Worker::find_client(ConnectionId connection) {
    const auto found = clients_.find(connection);
    return found == clients_.end() ? nullptr : found->second.get();
}

void Worker::submit(GameId game, Order order) {
    Worker& owner = service_.worker_of(game);
    if (&owner == this) return with_game(game, [&](GameHost& host) { host.submit(std::move(order)); });
    owner.post([&owner, game, order = std::move(order)]() mutable { owner.submit(game, std::move(order)); });
}

void Worker::insist(GameId game, const Actor& actor, Command command) {
    Worker& owner = service_.worker_of(game);
    owner.post(
        [&owner, game,
         order = Order{
             .actor = actor, .command = std::move(command), .arrived = loop_.now(), .must_happen = true}]() mutable {
            owner.submit(game, std::move(order));
        });
}

void Worker::unwatch(GameId game, ConnectionId connection) {
    Worker& owner = service_.worker_of(game);
    owner.post([&owner, game, connection] { owner.if_game(game, [&](GameHost& host) { host.unwatch(connection); }); });
}

void Worker::deliver(const Link& to, Delivery delivery) {
    Worker& owner = service_.worker_of(to.connection);
    if (&owner == this) return hand_over(to, delivery);
    owner.post([&owner, to, delivery = std::move(delivery)] { owner.hand_over(to, delivery); });
}

void Worker::hand_over(const Link& to, const Delivery& delivery) {
    if (Client* client = find_client(to.connection)) return client->receive(delivery);
    if (delivery.role == Delivery::Role::Watcher) return unwatch(delivery.game, to.connection);
    // A client takes leave of the games that it knows of, and this one was news to it.
    if (delivery.begins || delivery.rematch_open == true) insist(delivery.game, {.link = to}, command::Leave{});
}

void Worker::resume_games() {
    std::vector<GameId> games;
    games.reserve(games_.size());
    for (const auto& entry : games_) games.push_back(entry.first);
    for (const GameId game : games) submit(game, {.command = command::Tick{}, .arrived = loop_.now()});
}

std::size_t Worker::end_turn() {
    const std::size_t count = appends_.size();
    service_.store().hand_over(lane_, std::exchange(appends_, {}));
    appends_.reserve(count);
    return count;
}

void Worker::appended(std::span<const Append> appends) {
    constexpr std::size_t games_that_stay_cached = 16;
    while (!appends.empty()) {
        const auto group = appends.first(std::min(games_that_stay_cached, appends.size()));
        appends = appends.subspan(group.size());
        prefetch_games(group);
        for (const Append& append : group) if_game(append.game, [&](GameHost& host) { host.appended(append.status); });
    }
}

/// A game leaves the cache while it waits for its commit. Fetching several, one layer at a time, overlaps the misses.
void Worker::prefetch_games(std::span<const Append> appends) {
    std::vector<const GameHost*> hosts;
    hosts.reserve(appends.size());
    for (const Append& append : appends) {
        if (const auto found = games_.find(append.game); found != games_.end()) {
            prefetch(hosts.emplace_back(found->second.get()));
        }
    }
    std::vector<const Client*> players;
    players.reserve(2 * hosts.size());
    for (const GameHost* host : hosts) {
        const auto& session = host->session();
        if (!session) continue;
        prefetch(std::as_bytes(std::span(session->position.cells())));
        for (const Side side : both_sides) {
            const auto& link = session->seats[side].link;
            const Client* player = link ? find_client(link->connection) : nullptr;
            if (player != nullptr) prefetch(players.emplace_back(player));
        }
    }
    for (const Client* player : players) player->expect_delivery();
}

GameHost& Worker::host_of(GameId game) {
    auto& host = games_[game];
    if (!host) host = std::make_unique<GameHost>(*this, game);
    return *host;
}

void Worker::tidy(GameId game, const GameHost& host) {
    if (host.is_needed()) return;
    if (host.is_held()) service_.store().insist([game](Database& database) { database.release(game); });
    games_.erase(game);
}

}  // namespace inarow
