// Runs a whole match, with its server and its threads.
#pragma once

#include <exception>
#include <functional>

#include "clients/match/standings.hpp"

namespace inarow::match {

struct MatchResult {
    Standings standings;
    int signal = 0;              ///< This is set if a signal interrupted the match.
    std::exception_ptr failure;  ///< This is set if a failure cut the match short.
};

/// It is told of the games that count. Calls never overlap.
struct GameObserver {
    /// This is called as a game ends, with the standings that include it.
    std::function<void(const PlayedGame&, const Standings&)> on_game;
    /// This follows for each of its players that wrote to standard error, once that player has gone.
    std::function<void(std::size_t game, std::size_t entrant, const std::string& text)> on_errors;
};

/// Plays until the schedule or the SPRT ends, something fails, or SIGINT, SIGTERM or SIGHUP comes. Games then still in
/// play do not count. It notes in the plan what it learns of the engines. No process that it started outlasts it.
MatchResult run_match(Plan& plan, const GameObserver& observer);

}  // namespace inarow::match
