#pragma once

#include <cstddef>
#include <optional>

#include "clients/connection/client.hpp"
#include "clients/match/plan.hpp"

namespace inarow::bridge {

struct Options {
    match::Entrant player;
    match::Timing timing;  ///< It has no clock, since each game has its own, and a `move` only if that was given.
    connection::ClientOptions client;
    std::optional<TournamentId> tournament;
    std::size_t max_games = 16;
};

/// Returns none if it printed the help or the version instead. Throws UsageError.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace inarow::bridge
