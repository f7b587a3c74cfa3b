// Sends `tournament` to the connections on this server that follow one, or whose player has a part in it.
//
// Each loop looks at the versions of its connections' tournaments twice a second. So a change costs nothing however
// many follow, a burst is one message, nobody is told before the commit, and no outage loses an update.
#pragma once

#include <deque>
#include <map>

#include "server/platform/db/reader.hpp"
#include "server/platform/router/router.hpp"
#include "server/tournaments/mirrors.hpp"

namespace inarow::tournaments {

/// Tells a connection that its player has got a part in a tournament by way of another.
struct PartTaken {
    static constexpr std::string_view kind = "part taken";
    ConnectionId connection{};
    TournamentId tournament{};

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &PartTaken::connection}, Tag{2, &PartTaken::tournament});
    }
};

class Feed {
public:
    Feed(const EventLoops& loops, Router& router, Store& store, Reader& reader, Mirrors& mirrors);

    /// Gives the message, with every change that has been committed. `follow` starts or stops its updates.
    Async<Reply> read(Connection& connection, TournamentId id, std::optional<bool> follow = {});
    /// As that, once the director has started or ended the games that a change called for, or has been slow to.
    Async<Reply> read_settled(Connection& connection, TournamentId id);
    /// The connection gets the tournament soon, and then for as long as that concerns its player.
    void subscribe(Connection& connection, TournamentId id);

private:
    using Shown = std::shared_ptr<const Snapshot>;

    struct Subscription {
        bool follows = false;
        Version sent{};
    };
    using Subscriptions = std::map<TournamentId, Subscription>;

    /// Only its loop uses it.
    struct Shard {
        EventLoop* loop = nullptr;
        std::map<ConnectionId, Subscriptions> subscribers;
        std::optional<Async<std::monostate>> polling;
    };

    Async<Shown> look(EventLoop& loop, TournamentId id);
    Subscription& subscription(Connection& connection, TournamentId id);
    static void unsubscribe(Shard& shard, ConnectionId connection, TournamentId id);
    Reply answer(Connection& connection, const Shown& snapshot, std::optional<bool> follow);

    Async<std::monostate> poll(Shard& shard);
    /// Gives the number of messages.
    Async<int> send_changes(Shard& shard);
    bool send(Shard& shard, ConnectionId to, const Snapshot& snapshot, std::map<std::string, std::string>& headings);

    Router& router_;
    Reader& reader_;
    Mirrors& mirrors_;
    std::deque<Shard> shards_;
};

}  // namespace inarow::tournaments
