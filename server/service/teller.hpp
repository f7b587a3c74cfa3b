// Gets one game's messages to those on this server who should hear them.
#pragma once

#include <utility>
#include <vector>

#include "server/service/worker.hpp"
#include "server/session/views.hpp"

namespace inarow {

Delivery delivery_of(const notice::Letter& letter);

class Teller {
public:
    Teller(Worker& worker, GameId game) : worker_(worker), game_(game) {}

    void watch(ConnectionId connection);
    void unwatch(ConnectionId connection);
    [[nodiscard]] bool has_watchers() const { return !watchers_.empty(); }

    void announce_start(const Session& session, const notice::Begun& begun);
    /// `cause` is the order behind the event, if that is ours: it gets its answer among the announcements.
    void announce(const Session& session, const Event& event, const Before& before, Order* cause);

    /// Answers an order that changed nothing. An order is answered once: later calls do nothing.
    void answer(Order& order, const Session* session, Message message, Delivery delivery = {});
    /// Reaches the player on any server.
    void write_to(const Link& to, const Session& session, const Message& message);
    /// Whether it has written to another server since the last time that this was asked.
    bool has_written() { return std::exchange(has_written_, false); }
    /// No other server follows a finished game, so what they must announce of an event goes with it as letters.
    [[nodiscard]] std::vector<notice::Letter> letters_about(const Session& finished, const Event& event) const;

    /// Another server's letter waits here for the events that came before it.
    void hold(const notice::Letter& letter) { held_letters_.push_back(letter); }
    void release_letters(LogPosition up_to);

private:
    [[nodiscard]] bool is_here(const std::optional<Link>& link) const;
    Delivery for_player(const Session& session, Side side, Message& message) const;
    void tell_watchers(Message& message, Delivery delivery = {});

    Worker& worker_;
    GameId game_;
    std::vector<ConnectionId> watchers_;  ///< Sorted.
    std::vector<notice::Letter> held_letters_;
    bool has_written_ = false;
};

}  // namespace inarow
