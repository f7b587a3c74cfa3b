// The inarow engine: rules, positions and search for k in a row. It needs only the C++20 standard library.
//
// Rules     `default_rules(Variant::Renju)`, or fill in a `Rules` and check it with `find_problem`.
// Position  `legality`, `play` and `undo` take a `Cell`, which `parse_cell` and `to_string` turn from and into "h8".
//           `outcome` is empty until the game is over. `OpeningState` adds Swap2 and Taraguchi-10.
// Search    `Bot::choose` picks a move at a `Level`. `analysis::Analyser` gives the best lines with their chances,
//           proves forced wins, and reviews moves.
//
// The headers below state each function's contract. Nothing does I/O, and no object may be used by two threads at once.
#pragma once

#include <chrono>

#include "engine/analysis/analyser.hpp"
#include "engine/bot.hpp"
#include "engine/position.hpp"

namespace inarow {

/// Gives a search this long from now.
inline Bot::TimeUsed time_limit(std::chrono::duration<double> allowed) {
    return [allowed, start = std::chrono::steady_clock::now()] {
        return allowed > allowed.zero() ? (std::chrono::steady_clock::now() - start) / allowed : 1.0;
    };
}

}  // namespace inarow
