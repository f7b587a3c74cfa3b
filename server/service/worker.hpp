// The clients and games of one thread. Only post() and the figures may be used from another.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/histogram.hpp"
#include "server/service/admission.hpp"
#include "server/service/channel.hpp"
#include "server/service/exchange.hpp"
#include "server/service/timers.hpp"
#include "server/store/store.hpp"

namespace inarow {

class Client;
class GameHost;
class Service;

class Worker {
public:
    struct Figures {
        std::atomic<std::int64_t> games = 0;
        std::atomic<std::int64_t> waiting = 0;
        std::atomic<std::int64_t> moves = 0;
        Histogram move_times;
    };

    Worker(Service& service, Lane lane, Loop& loop);
    ~Worker();

    [[nodiscard]] Service& service() const { return service_; }
    [[nodiscard]] Lane lane() const { return lane_; }
    [[nodiscard]] Loop& loop() const { return loop_; }
    Timers& timers() { return timers_; }
    Figures& figures() { return figures_; }
    void post(Task task) { loop_.post(std::move(task)); }

    /// The client lives until disconnect(). `site` is where people reach this server, for links.
    Client& connect(Channel& channel, Admission::Claim socket, std::string site);
    void disconnect(Client& client);
    Client* find_client(ConnectionId connection);

    /// Hands the order to its game, on whichever thread that lives. Not to be called from within a game.
    void submit(GameId game, Order order);
    /// The same from anywhere, and for what the server itself needs done.
    void insist(GameId game, const Actor& actor, Command command);
    void unwatch(GameId game, ConnectionId connection);

    /// Hands the delivery to a client of this server, on whichever thread that lives.
    void deliver(const Link& to, Delivery delivery);
    /// The same for a client of this thread. If it has gone, the game is told.
    void hand_over(const Link& to, const Delivery& delivery);

    /// Runs `action(GameHost&)` for a game of this thread, and afterwards lets the game go if it has nothing to do.
    template <class Action>
    void with_game(GameId game, const Action& action) {
        GameHost& host = host_of(game);
        action(host);
        tidy(game, host);
    }

    /// The same, if the game is in memory.
    template <class Action>
    bool if_game(GameId game, const Action& action) {
        const auto found = games_.find(game);
        if (found == games_.end()) return false;
        GameHost& host = *found->second;
        action(host);
        tidy(game, host);
        return true;
    }

    void resume_games();

    /// Waits for the end of the loop's turn.
    void append(Append append) { appends_.push_back(std::move(append)); }
    /// Hands the store all that this turn has asked of it. Gives the number of appends.
    std::size_t end_turn();
    /// Tells each game what became of its append.
    void appended(std::span<const Append> appends);

private:
    void prefetch_games(std::span<const Append> appends);
    GameHost& host_of(GameId game);
    void tidy(GameId game, const GameHost& host);

    Service& service_;
    Lane lane_;
    Loop& loop_;
    Timers timers_;
    Figures figures_;
    std::vector<Append> appends_;
    std::int64_t connections_made_ = 0;
    boost::unordered_flat_map<ConnectionId, std::unique_ptr<Client>> clients_;
    boost::unordered_flat_map<GameId, std::unique_ptr<GameHost>> games_;
};

}  // namespace inarow
