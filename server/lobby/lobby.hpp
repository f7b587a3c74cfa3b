// Finding an opponent: the requests, and what each connection waits for.
#pragma once

#include <atomic>
#include <chrono>

#include "server/games/sessions.hpp"
#include "server/lobby/invitations.hpp"
#include "server/lobby/queues.hpp"
#include "server/platform/metrics.hpp"

namespace inarow::lobby {

struct Config {
    Millis bot_after = std::chrono::seconds(15);
};

class Lobby {
public:
    Lobby(const Config& config, const Limits& limits, const EventLoops& loops, Router& router, Store& store,
          Metrics& metrics, players::Players& players, games::Repository& games, games::Sessions& sessions,
          RatingOf rating_of);

private:
    struct Waiting;
    struct Seeker;

    Async<Reply> play(Connection& connection, request::Play play);
    Async<Reply> play_stranger(Connection& connection, const request::Play& play);
    Async<Reply> play_friend(Connection& connection, const request::Play& play);
    Async<Reply> play_bot(Connection& connection, const request::Play& play);
    Async<Reply> host(Connection& connection, request::Host host);
    Async<Reply> join(Connection& connection, request::Join join);
    Async<Reply> cancel(Connection& connection, request::Cancel cancel);

    /// Throws Refusal unless the connection may ask for a game.
    Visitor begin_seeking(Connection& connection);
    /// Runs `step(Transaction&)` under the visitor's lock and the place's, unless the visitor is refused.
    template <class Step>
    Async<Seating> seek(Connection& connection, const Visitor& visitor, const std::optional<Place>& place, Step step);
    Async<Seating> enter(Connection& connection, const Ask& ask);
    /// Gives the new wait, if that is the outcome. Otherwise the request has been answered, or will be by a game.
    Waiting* settle(Connection& connection, const Seating& seating);
    void send_in_bot_later(Connection& connection, const request::Play& play);
    static void conclude_wait(Connection& connection, const Reply& outcome);

    Config config_;
    Store& store_;
    games::Repository& games_;
    games::Sessions& sessions_;
    Queues queues_;
    Invitations invitations_;
    topics::Feed feed_;
    std::atomic<std::int64_t> waiting_ = 0;
};

}  // namespace inarow::lobby
