// Something that many connections follow, such as the lobby. A topic is a message that is built from the store.
//
// Publishing raises the topic's version in the transaction of the change. A server with followers looks at the version
// a few times a second, and builds the message once for all of them. So a change costs one row however many follow,
// a burst is one message, nobody is told before the commit, and no outage loses an update.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/platform/db/schema.hpp"
#include "server/platform/db/store.hpp"
#include "server/platform/router/router.hpp"

namespace inarow::topics {

Tables tables();

struct Topic {
    std::string_view name;
};

/// Says that the topic's message may have changed.
void publish(Transaction& transaction, Topic topic);

/// This server's view of one topic, and its followers.
class Feed {
public:
    /// It runs on the store's thread, at most ten times a second, so its cost must be bounded.
    using Build = std::function<Message(Transaction&)>;
    /// Fills in the links, which depend on where a client reached the server.
    using AddLinks = std::function<void(Message&, const std::string& site)>;

    Feed(Topic topic, const EventLoops& loops, Router& router, Store& store, Build build, AddLinks add_links);

    /// Gives the message, with every change that has been committed. `follow` starts or stops its updates.
    Async<Reply> read(Connection& connection, std::optional<bool> follow);

private:
    using Snapshot = std::shared_ptr<const Message>;
    /// What each follower on one loop was last sent.
    using Followers = std::map<ConnectionId, Snapshot>;

    /// Gives a snapshot that is no older than `asked_at`, or null if it is too soon to build one.
    Snapshot look(Transaction& transaction, Instant asked_at, Instant now);
    void unfollow(Connection& connection);
    void poll_later();
    void send_to_followers(EventLoop& loop, const Snapshot& snapshot);
    [[nodiscard]] Reply render(Message message, const std::string& site) const;

    Topic topic_;
    EventLoops loops_;
    Router& router_;
    Store& store_;
    Build build_;
    AddLinks add_links_;
    std::vector<Followers> followers_;
    std::atomic<std::int64_t> follower_count_ = 0;
    Timer poll_timer_;  ///< It belongs to the first loop.

    // Only the store's thread uses these.
    Snapshot built_;
    std::int64_t built_version_ = 0;
    Instant built_at_;
    Snapshot sent_;
};

}  // namespace inarow::topics
