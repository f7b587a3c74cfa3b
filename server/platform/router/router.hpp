// Takes each request to its feature's handler, and finds connections by their ids.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <variant>
#include <vector>

#include <boost/mp11/algorithm.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include "server/platform/metrics.hpp"
#include "server/platform/router/connection.hpp"

namespace inarow {

template <class Kind>
struct RouteOptions {
    /// Says whether the request is spared the rate limit.
    std::function<bool(Connection&, const Kind&)> is_free;
    /// Without a trace, it does not count for Connection::has_succeeded().
    bool leaves_trace = true;
};

class Router {
public:
    Router(const EventLoops& loops, ServerId here, const Limits& limits);

    /// `handler(Connection&, Kind)` is a coroutine that takes the request by value and returns its Reply. Or else it
    /// returns nothing, and sees to it that Connection::reply() is called: that is the direct path, which allocates
    /// nothing. Either kind may throw Refusal, or StoreFailure to answer `unavailable`. A later handler for a request
    /// takes the place of an earlier one.
    template <class Kind, class Handler>
    void on(Handler handler, const RouteOptions<Kind>& options = {}) {
        routes_[boost::mp11::mp_find<Request, Kind>::value] = [=](Connection& connection, Request& request) {
            Kind& content = std::get<Kind>(request);
            connection.leaves_trace_ = options.leaves_trace;
            connection.is_free_ = options.is_free && options.is_free(connection, content);
            if (!connection.is_free_ && !connection.charge()) return;
            if constexpr (std::is_void_v<decltype(handler(connection, content))>) {
                handler(connection, content);
            } else {
                connection.run(handler(connection, std::move(content)));
            }
        };
    }

    Hook<Connection&> on_open;
    /// A connection has ended, and no handler of its own is running.
    Hook<Connection&> on_close;

    Connection& connect(EventLoop& loop, Transport& transport, AddressQuota::Claim socket, std::string site);
    [[nodiscard]] std::size_t open_connections() const { return open_connections_; }
    [[nodiscard]] const WordCounts<ErrorCode>& refusals() const { return refusals_; }
    /// Forgets them without calling on_close. No loop may be running.
    void drop_connections() { shards_.clear(); }

    [[nodiscard]] EventLoop& loop_of(ConnectionId id) const { return *shards_[shard_index(id)].loop; }
    /// Only the connection's own loop may ask. Gives null if it has ended.
    Connection* find(ConnectionId id);
    /// Runs `action` on the connection's loop, unless it has ended by then. Any thread may call this.
    void post(ConnectionId id, std::function<void(Connection&)> action);
    /// Runs `action` on each connection's loop, for all that are open by then.
    void post_to_all(const std::function<void(Connection&)>& action);

private:
    friend class Connection;

    struct Shard {
        EventLoop* loop = nullptr;
        std::int64_t connections_made = 0;
        /// Nearly all connections have the same one, and share it.
        std::shared_ptr<const std::string> site;
        boost::unordered_flat_map<ConnectionId, std::unique_ptr<Connection>> connections;
    };

    [[nodiscard]] std::size_t shard_index(ConnectionId id) const {
        return static_cast<std::size_t>(id) % shards_.size();
    }
    void dispatch(Connection& connection, Request& request) { routes_[request.index()](connection, request); }
    void remove(Connection& connection);

    ServerId here_;
    Rate request_rate_;
    AddressRate guesses_;
    std::array<std::function<void(Connection&, Request&)>, std::variant_size_v<Request>> routes_;
    std::atomic<std::size_t> open_connections_ = 0;
    WordCounts<ErrorCode> refusals_;
    std::vector<Shard> shards_;
};

}  // namespace inarow
