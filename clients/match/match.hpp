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

/// It is told of each game that counts, as it ends, and of the standings with it. Calls never overlap.
using GameObserver = std::function<void(const PlayedGame&, const Standings&)>;

/// Plays until the schedule or the SPRT ends, something fails, or SIGINT, SIGTERM or SIGHUP comes. Games then still in
/// play do not count. It notes in the plan what it learns of the engines. No process that it started outlasts it.
MatchResult run_match(Plan& plan, const GameObserver& observer);

}  // namespace inarow::match
