#include "server/platform/router/router.hpp"

namespace inarow {

Router::Router(const EventLoops& loops, ServerId here, const Limits& limits)
    : here_(here),
      request_rate_(limits.connection_rate()),
      guesses_(limits.address_rate(), "--rate-limit"),
      shards_(loops.size()) {
    for (EventLoop* loop : loops) shards_[loop->index()].loop = loop;
    routes_.fill([](Connection& connection, Request&) {
        if (connection.charge())
            connection.reply(message::Error{ErrorCode::BadRequest, "This server does not serve that request.", "type"});
    });
}

Connection& Router::connect(EventLoop& loop, Transport& transport, AddressQuota::Claim socket, std::string site) {
    Shard& shard = shards_[loop.index()];
    const ConnectionId id{(++shard.connections_made * std::ssize(shards_)) + static_cast<std::int64_t>(loop.index())};
    ++open_connections_;
    if (!shard.site || *shard.site != site) shard.site = std::make_shared<const std::string>(std::move(site));
    Connection& connection = *(shard.connections[id] = std::make_unique<Connection>(
                                   *this, loop, Link{here_, id}, transport, std::move(socket), shard.site));
    on_open(connection);
    return connection;
}

Connection* Router::find(ConnectionId id) {
    const auto& connections = shards_[shard_index(id)].connections;
    const auto found = connections.find(id);
    return found == connections.end() ? nullptr : found->second.get();
}

void Router::post(ConnectionId id, std::function<void(Connection&)> action) {
    loop_of(id).post([this, id, action = std::move(action)] {
        if (Connection* connection = find(id)) action(*connection);
    });
}

void Router::post_to_all(const std::function<void(Connection&)>& action) {
    for (Shard& shard : shards_) {
        shard.loop->post([this, &shard, action] {
            // The action may end a connection, which changes the table.
            std::vector<ConnectionId> ids;
            for (const auto& entry : shard.connections) ids.push_back(entry.first);
            for (const ConnectionId id : ids) {
                if (Connection* connection = find(id)) action(*connection);
            }
        });
    }
}

void Router::remove(Connection& connection) {
    on_close(connection);
    const ConnectionId id = connection.link().connection;
    shards_[shard_index(id)].connections.erase(id);
}

}  // namespace inarow
