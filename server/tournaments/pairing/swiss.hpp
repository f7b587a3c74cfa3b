// Pairs a round of a Swiss by weighted matching.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "protocol/points.hpp"
#include "server/tournaments/pairing/board.hpp"

namespace inarow::tournaments {

/// How often a player has had the first move.
struct FirstMoves {
    int balance = 0;  ///< The games begun, less the others.
    int streak = 0;   ///< How many of the latest games in a row were begun, or else minus how many were not.

    [[nodiscard]] FirstMoves after(bool begins) const;
};

struct SwissPlayer {
    Points score;
    FirstMoves first_moves;
    bool has_had_bye = false;
    std::vector<std::size_t> opponents;  ///< An index for each earlier round against one of those to be paired.
};

/// `players` are in the order of the standings, and so are the boards, with a bye last. Each aim outweighs all that
/// follow it:
///
/// 1. No second bye.
/// 2. The fewest repeated pairings.
/// 3. The bye goes to the lowest.
/// 4. Near scores: the least sum of squared differences.
/// 5. Nobody is three first moves ahead or behind, or has three in a row of either kind.
/// 6. Whoever is due to begin does so.
///
/// `seed` draws the lots that decide the rest.
std::vector<Board> pair_swiss(std::span<const SwissPlayer> players, std::uint64_t seed);

}  // namespace inarow::tournaments
