// Gets one game's messages to its players and watchers.
#pragma once

#include <vector>

#include "server/games/mail.hpp"
#include "server/games/sessions.hpp"
#include "server/games/views.hpp"
#include "server/platform/db/store.hpp"

namespace inarow::games {

class Announcer {
public:
    Announcer(EventLoop& loop, Sessions& sessions, Store& store, GameId game)
        : loop_(loop), sessions_(sessions), store_(store), game_(game) {}

    void watch(ConnectionId connection);
    void unwatch(ConnectionId connection);
    [[nodiscard]] bool has_watchers() const { return !watchers_.empty(); }

    void announce_start(const Context& context, const Begun& begun);
    /// Tells those on this server the whole state, in place of whatever they have heard.
    void announce_afresh(const Context& context);
    /// Tells those on this server. `cause` is the order that has been stored, and gets its answer among them.
    void announce(const Context& context, Announcements said, Order* cause = nullptr);

    /// Answers an order that is sound and has nothing to store.
    void conclude(const Context& context, Order& order);
    void refuse(Order& order, const message::Error& refusal);
    /// The host of a table hears of a move that named an illegal cell.
    void tell_referee(const Context& context, const Order& refused, ErrorCode code);

    /// Reaches a connection on any server, after the events that this server has announced.
    void write_to(const Link& to, LogPosition after, const Message& message);
    /// Another server's letter waits here until release_letters() passes its position.
    void hold(const Letter& letter) { held_letters_.push_back(letter); }
    void release_letters(LogPosition up_to);

    /// Whether mail about this game has been sent since this was last asked.
    bool take_has_mailed() { return std::exchange(has_mailed_, false); }
    void note_mail() { has_mailed_ = true; }

private:
    void answer(Order& order, const Message& message, Delivery delivery);
    void answer_with_state(const Context& context, Order& order, bool keep_watching);
    void rejoin(const Context& context, const Order& order, const command::Rejoin& rejoin);
    void say(const Context& context, Order& order, const request::Say& say);

    /// Encodes the message as that seat, or else a watcher, sees it.
    Delivery prepare(const Context& context, Message& message, std::optional<Seat> seat) const;

    EventLoop& loop_;
    Sessions& sessions_;
    Store& store_;
    GameId game_;
    std::vector<ConnectionId> watchers_;  ///< Sorted.
    std::optional<Link> referee_;
    TokenBucket referee_reports_;
    std::vector<Letter> held_letters_;
    bool has_mailed_ = false;
};

Delivery delivery_of(const Letter& letter);

}  // namespace inarow::games
