#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "clients/connection/event_loop.hpp"
#include "clients/load/histogram.hpp"
#include "clients/load/plan.hpp"

namespace inarow::load {

struct Report {
    Duration elapsed{};
    Duration own_cpu{};
    std::uint64_t timed_moves = 0;  ///< Acknowledged within `elapsed`.
    std::uint64_t moves = 0;        ///< With those that were on their way when the time was up.
    std::uint64_t watched_moves = 0;

    Histogram latency;    ///< From sending a move to its reply.
    Histogram delivery;   ///< From sending a move until the opponent has it.
    Histogram bot_reply;  ///< From a move's reply to the bot's move.

    std::uint64_t finished_games = 0;        ///< By a line or a full board.
    std::map<Reason, std::uint64_t> broken;  ///< Games that ended in any other way than we meant.
    std::uint64_t reconnects = 0;
    std::uint64_t retries = 0;
    std::uint64_t newcomers = 0;
    std::uint64_t dropped_watchers = 0;
    std::map<std::string, std::uint64_t> errors;  ///< How often each was seen.

    [[nodiscard]] bool clean() const { return errors.empty() && broken.empty(); }
};

std::string to_text(const Plan& plan, const Report& report);
std::string to_json(const Plan& plan, const Report& report);

}  // namespace inarow::load
