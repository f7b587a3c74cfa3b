#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <vector>

#include "engine/position.hpp"
#include "engine/prng.hpp"
#include "engine/search/search.hpp"

/// Freestyle games of the search against itself, from which its weights are fitted.
namespace inarow::ladder {

struct AnnotatedMove {
    Cell played;
    std::optional<Cell> best;  ///< What the search chose, if there was one. Now and then another move is played.
    int score = 0;
};

using AnnotatedGame = std::vector<AnnotatedMove>;

/// A few stones close together, anywhere on the board, that a short search finds about even.
Position even_opening(const Rules& rules, Prng& prng);

/// Writes one game a line: its moves as `played` or `played:best:score`. A game stops once its result is forced.
void self_play(int games, std::int64_t nodes, std::uint64_t seed, std::ostream& out);

std::vector<AnnotatedGame> read_games(std::istream& in);

}  // namespace inarow::ladder
