// The games that this server has in memory. Each lives on one loop, which its id picks.
#pragma once

#include <deque>
#include <memory>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/games/host.hpp"
#include "server/platform/metrics.hpp"

namespace inarow::games {

class Hosts {
public:
    /// `sessions` may be constructed later than this.
    Hosts(const EventLoops& loops, const Config& config, Router& router, Store& store, Repository& repository,
          Sessions& sessions, GameQuota& quota, Metrics& metrics);

    /// Hands the order to its game. `from` is the caller's loop, and the caller is not a host.
    void submit(EventLoop& from, GameId game, Order order);
    /// Gives the game's answer to a command that comes from no connection.
    Async<Message> ask(EventLoop& from, GameId game, Command command);

    // Any thread may call these.

    void unwatch(GameId game, ConnectionId connection);
    void hear(Growth growth);
    BotPool& bots() { return bots_; }
    /// Runs `action` on the game's loop, with a new host if there is none.
    void post(GameId game, std::function<void(Host&)> action);

    // Only the game's own loop may call these.

    [[nodiscard]] EventLoop& loop_of(GameId game) const { return shards_[shard_index(game)].tools.loop; }
    [[nodiscard]] const Host* find(GameId game) const;

    /// Runs `action(Host&)` if the game is in memory, and gives false if it is not.
    template <class Action>
    bool if_present(GameId game, const Action& action) {
        const auto& hosts = shards_[shard_index(game)].hosts;
        const auto found = hosts.find(game);
        if (found == hosts.end()) return false;
        Host& host = *found->second;
        std::invoke(action, host);
        run(game, host);
        return true;
    }

private:
    struct Shard {
        HostTools tools;
        boost::unordered_flat_map<GameId, std::unique_ptr<Host>> hosts;
    };

    [[nodiscard]] std::size_t shard_index(GameId game) const { return static_cast<std::size_t>(game) % shards_.size(); }
    Host& host_of(GameId game);
    /// Lets the host work, and then lets it go if it is no longer needed.
    void run(GameId game, Host& host);

    void add_metrics(Metrics& metrics);
    void receive_mail();
    void appended(EventLoop& loop, std::span<const Append> appends);
    void prefetch_games(EventLoop& loop, std::span<const Append> appends);
    void resume_all(Shard& shard);

    Router& router_;
    Store& store_;
    Sessions& sessions_;
    Appender express_appender_;
    Appender appender_;
    std::deque<Histogram> move_times_;
    WordCounts<Reason> endings_;
    std::vector<Shard> shards_;
    /// It comes last, since its threads post to the hosts.
    BotPool bots_;
};

}  // namespace inarow::games
