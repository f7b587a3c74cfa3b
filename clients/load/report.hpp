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
    std::uint64_t timed_moves = 0;  ///< These were acknowledged within `elapsed`.
    std::uint64_t moves = 0;        ///< These include the ones that were on their way when the time was up.
    std::uint64_t watched_moves = 0;

    Histogram latency;    ///< It runs from sending a move to its reply.
    Histogram delivery;   ///< It runs from sending a move until the opponent has it.
    Histogram bot_reply;  ///< It runs from a move's reply to the bot's move.

    std::uint64_t finished_games = 0;        ///< These ended by a line or a full board.
    std::map<Reason, std::uint64_t> broken;  ///< These ended in a way that no player intended.
    std::uint64_t reconnects = 0;
    std::uint64_t retries = 0;
    std::uint64_t newcomers = 0;
    std::uint64_t dropped_watchers = 0;
    std::map<std::string, std::uint64_t> errors;  ///< It counts how often each was seen.

    [[nodiscard]] bool clean() const { return errors.empty() && broken.empty(); }
};

std::string to_text(const Plan& plan, const Report& report);
std::string to_json(const Plan& plan, const Report& report);

}  // namespace inarow::load
