#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/search/evaluator.hpp"

/// The weights of two linear models: the evaluation of a position, and the policy, which ranks moves.
/// Each `*_features` function calls `use` with the index of every weight that applies.
namespace inarow::search {

/// Fives and fouls have no weights: the search deals with them.
inline constexpr int weighted_lines = static_cast<int>(Line::Five);
inline constexpr int shape_weight_count = weighted_lines + pair_index(weighted_lines, 0);

/// The features are each line and each pair of lines.
template <class Use>
constexpr void shape_features(Shape shape, Use use) {
    const auto line = [&](int direction) {
        const Line found = line_of(shape, direction);
        return static_cast<int>(found == Line::Foul ? Line::Dead : std::min(found, Line::OpenFour));
    };
    for (int a = 0; a < 4; ++a) {
        use(line(a));
        for (int b = 0; b < a; ++b) use(weighted_lines + pair_index(line(a), line(b)));
    }
}

inline constexpr int initiative_weight_count = 1 + pair_index(initiative_bits, 0);

/// The features are having the move, each kind of threat, and each pair of kinds.
template <class Use>
constexpr void initiative_features(int initiative, Use use) {
    use(0);
    for (int a = 0; a < initiative_bits; ++a) {
        for (int b = 0; b <= a; ++b) {
            if ((initiative >> a & initiative >> b & 1) != 0) use(1 + pair_index(a, b));
        }
    }
}

/// Every weight is in this many parts of one unit of log odds.
inline constexpr int weight_unit = 3200;

struct LinearWeights {
    // The log odds that the side to move wins: the sum over all cells, less that for an empty board, plus initiative.
    std::array<std::int16_t, shape_weight_count> mover;
    std::array<std::int16_t, shape_weight_count> opponent;
    std::array<std::int16_t, initiative_weight_count> initiative;

    // The log odds that a move is the best, up to a constant.
    std::array<std::int16_t, shape_weight_count> attack;
    std::array<std::int16_t, shape_weight_count> defence;
    std::array<std::int16_t, distance_weight_count> from_their_move;
    std::array<std::int16_t, distance_weight_count> from_our_move;
};

extern const LinearWeights linear_weights;

}  // namespace inarow::search
