#pragma once

#include <cstdint>
#include <string>

#include "clients/connection/event_loop.hpp"
#include "clients/load/plan.hpp"
#include "clients/load/report.hpp"

namespace inarow::load {

enum class Phase : std::uint8_t {
    Seating,  ///< Everyone connects and gets a game, and nobody moves.
    Playing,
    Leaving,  ///< Whoever waits cancels, and whoever is to move resigns, which shows that no game was stuck.
};

/// Holds what the players and watchers of a run share.
struct Context {
    connection::EventLoop& loop;
    const Plan& plan;
    std::string room_prefix;  ///< It keeps apart runs that share a server.
    Report report;
    Phase phase = Phase::Seating;
    int ready = 0;     ///< It counts the connections that have their first game.
    int finished = 0;  ///< It counts the players who will play no more.

    void fail(const std::string& error) { ++report.errors[error]; }

    void count_retry(connection::RetryCause cause) {
        if (cause == connection::RetryCause::Busy) ++report.retries;
    }
};

}  // namespace inarow::load
