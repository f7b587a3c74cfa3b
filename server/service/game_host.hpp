// Runs one game on this server: decide, store, apply, tell, for one order after another.
//
// It is in memory while the game has a connection here, or none anywhere; a finished game only while it has orders.
#pragma once

#include <optional>
#include <vector>

#include "server/service/bot_seat.hpp"
#include "server/service/teller.hpp"

namespace inarow {

class GameHost {
public:
    GameHost(Worker& worker, GameId id);
    ~GameHost();

    void begin(const notice::Begun& begun);
    void submit(Order order);
    void adopt(const Roster& roster);
    void hear(const notice::Grew& grew);
    void relay(const notice::Letter& letter);
    void appended(Append::Status status);
    void unwatch(ConnectionId connection) { teller_.unwatch(connection); }

    [[nodiscard]] bool is_needed() const;
    /// The store has this server down as one to tell when the log grows.
    [[nodiscard]] bool is_held() const { return held_; }
    [[nodiscard]] const std::optional<Session>& session() const { return session_; }

private:
    struct InFlight {
        Event event;
        bool for_order = false;  ///< The first in the queue; otherwise a deadline.
    };

    void run();
    void step();
    void conclude(Order& order);
    void look(Order& order, bool keep_watching);
    void watch_deadline();

    void store_event(Event event, bool for_order, std::shared_ptr<const NewGame> rematch = {});
    void absorb(const Event& event, Order* cause, bool ours);
    void catch_up();
    void caught_up(LogPosition from, std::optional<LoadedGame> loaded);
    void put_first(Order order) { queue_.insert(queue_.begin(), std::move(order)); }
    void make_good_outage();
    void refuse_all(const message::Error& refusal);
    void stall();
    void count_as_active(bool active);

    Worker& worker_;
    Store& store_;
    GameId id_;
    std::optional<Session> session_;
    Links whereabouts_;
    std::vector<Order> queue_;
    std::optional<InFlight> in_flight_;
    Era era_;
    bool reading_ = false;
    bool behind_ = false;      ///< The log may be longer than the session.
    bool conflicted_ = false;  ///< It must be longer.
    bool stalled_ = false;     ///< The store is down, and nothing is tried until the next order.
    bool held_ = false;
    bool active_ = false;
    Teller teller_;
    BotSeat bot_;
    Timer deadline_;
};

}  // namespace inarow
