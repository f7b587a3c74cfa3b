#include "server/platform/topics/topics.hpp"

#include "server/platform/sleep.hpp"

namespace inarow::topics {
namespace {

constexpr Millis time_between_builds{100};

}  // namespace

Tables tables() {
    return {.transient =
                "CREATE TABLE topics (name text, part bigint, version bigint NOT NULL, PRIMARY KEY (name, part));"};
}

void publish(Transaction& transaction, Topic topic) {
    // A version is the sum of its parts. Each server raises one of its own, so that they do not wait for each other.
    constexpr std::int64_t most_parts = 256;
    transaction.run(
        "INSERT INTO topics (name, part, version) VALUES ($1, $2, 1)"
        " ON CONFLICT (name, part) DO UPDATE SET version = topics.version + 1",
        {topic.name, static_cast<std::int64_t>(transaction.here()) % most_parts});
}

Feed::Feed(Topic topic, const EventLoops& loops, Router& router, Store& store, Build build, AddLinks add_links)
    : topic_(topic),
      loops_(loops),
      router_(router),
      store_(store),
      build_(std::move(build)),
      add_links_(std::move(add_links)),
      followers_(loops.size()),
      poll_timer_(*loops.front()) {
    router.on_close.add([this](Connection& connection) { unfollow(connection); });
    // After a failover a version may be given again, to another change.
    store.on_history_doubted.add([this](Transaction&) { built_.reset(); });
}

Async<Reply> Feed::read(Connection& connection, std::optional<bool> follow) {
    EventLoop& loop = connection.loop();
    const Instant asked_at = connection.arrived();
    Snapshot snapshot;
    while (true) {
        const Instant now = loop.now();
        snapshot =
            co_await store_.transact(loop, [&](Transaction& transaction) { return look(transaction, asked_at, now); });
        if (snapshot) break;
        co_await sleep_until(loop, now + time_between_builds);
    }

    Followers& followers = followers_[loop.index()];
    const ConnectionId id = connection.link().connection;
    if (!follow.value_or(followers.contains(id))) {
        unfollow(connection);
    } else if (followers.insert_or_assign(id, snapshot).second && follower_count_++ == 0) {
        loops_.front()->post([this] { poll_later(); });
    }
    co_return render(*snapshot, connection.site());
}

Feed::Snapshot Feed::look(Transaction& transaction, Instant asked_at, Instant now) {
    if (built_ && built_at_ > asked_at) return built_;
    const auto version =
        transaction.run("SELECT CAST(sum(version) AS bigint) FROM topics WHERE name = $1", {topic_.name})[0][0]
            .as<std::int64_t>();
    if (built_ && version == built_version_) return built_;
    if (built_ && now < built_at_ + time_between_builds) return nullptr;

    // An equal message keeps its snapshot, so that nobody is sent it again.
    Message message = build_(transaction);
    if (!built_ || message != *built_) built_ = std::make_shared<const Message>(std::move(message));
    built_version_ = version;
    built_at_ = now;
    transaction.after_rollback([this] { built_.reset(); });
    return built_;
}

void Feed::unfollow(Connection& connection) {
    if (followers_[connection.loop().index()].erase(connection.link().connection) > 0) --follower_count_;
}

void Feed::poll_later() {
    // With a pause that grows, a server sends at most a thousand updates a second however many follow.
    const Millis pause = Millis(250) + Millis(follower_count_.load());
    poll_timer_.start(loops_.front()->now() + pause, [this] {
        if (follower_count_ == 0) return;
        const auto poll = [this, now = loops_.front()->now()](Transaction& transaction) {
            transaction.after_commit([this, snapshot = look(transaction, now, now)] {
                if (!snapshot || std::exchange(sent_, snapshot) == snapshot) return;
                for (EventLoop* loop : loops_)
                    loop->post([this, loop, snapshot] { send_to_followers(*loop, snapshot); });
            });
        };
        store_.submit({poll, [](bool) {}});
        poll_later();
    });
}

void Feed::send_to_followers(EventLoop& loop, const Snapshot& snapshot) {
    std::map<std::string_view, std::string> text_by_site;
    for (auto& [id, last_sent] : followers_[loop.index()]) {
        if (std::exchange(last_sent, snapshot) == snapshot) continue;
        Connection& connection = *router_.find(id);
        std::string& text = text_by_site[connection.site()];
        if (text.empty()) text = render(*snapshot, connection.site()).text;
        connection.send(text, Urgency::Soon);
    }
}

Reply Feed::render(Message message, const std::string& site) const {
    add_links_(message, site);
    return message;
}

}  // namespace inarow::topics
