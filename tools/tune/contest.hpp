#pragma once

#include <array>

#include "clients/match/statistics.hpp"
#include "engine/search/model.hpp"

namespace inarow::tune {

struct Contestant {
    search::Model model;
    /// Times are the thread's CPU time, so that results hold on a busy machine.
    double milliseconds = 10;
    /// With a clock for the whole game, a move takes a fifteenth of what is left.
    bool has_clock = false;
    bool saves_time = false;
};

/// Plays the opening with this number twice, with the colours changed, and counts the results for the first.
match::Tally play_pair(const std::array<Contestant, 2>& contestants, Variant variant, int opening);

}  // namespace inarow::tune
