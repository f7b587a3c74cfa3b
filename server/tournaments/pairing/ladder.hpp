// Pairs those in a ladder who are free.
#pragma once

#include <span>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/time.hpp"
#include "server/tournaments/pairing/board.hpp"

namespace inarow::tournaments {

/// Two who have just met wait so long for somebody else to finish. Else the same two would meet for ever.
inline constexpr Millis ladder_patience{5000};
inline constexpr std::size_t opponents_remembered = 8;

struct LadderPlayer {
    PlayerId id{};
    double rating = 0;
    bool is_built_in = false;
    WallTime free_since;
    int first_move_balance = 0;
    std::vector<PlayerId> recent_opponents;  ///< The latest comes first.
};

/// Whoever has waited longest chooses first, and prefers a near rating and a fresh opponent. A built-in bot is only
/// ever chosen. `others_are_playing` says whether waiting could bring another opponent.
std::vector<Board> pair_ladder(std::span<const LadderPlayer> players, bool others_are_playing, WallTime now);

}  // namespace inarow::tournaments
