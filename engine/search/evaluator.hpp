#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/search/shape.hpp"
#include "engine/search/square.hpp"

namespace inarow::search {

class Board;

/// One unit of log odds is `score_unit` in a position's score, and `policy_unit` in a move's policy score.
inline constexpr int score_unit = 200;
inline constexpr int policy_unit = 8;

/// For each of a list of moves, the log odds that it is the best, up to a constant.
using Policy = std::array<int, max_cells>;

/// Judges the positions of one board. Many are never judged, so it hears of moves only when it is asked something.
/// It is made while the board is empty, because it measures every position against that.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    /// Takes the board's present position as the root.
    virtual void set_root(const Board& board) = 0;
    /// Follows the board to its present position. The first `kept` moves are the same as at the last call.
    virtual void catch_up(const Board& board, std::size_t kept) = 0;

    /// Returns the score for the side to move.
    [[nodiscard]] virtual int evaluate(const Board& board) = 0;
    [[nodiscard]] virtual Policy policy(const Board& board, const Squares& moves) = 0;
};

/// Which kinds of threat, short of a five, each side could make anywhere on the board.
inline constexpr int initiative_bits = 12;

constexpr int initiative_of(Threats mover, Threats opponent) {
    return (mover & 63) | (opponent & 63) << 6;
}

inline constexpr int farthest_distance = 6;
inline constexpr int distance_weight_count = 2 * farthest_distance;

/// How far a move is from an earlier one, and whether they share a line.
constexpr int distance_feature(int down, int right) {
    const int longer = std::max({down, -down, right, -right, 1});
    if (longer >= farthest_distance) return farthest_distance - 1;
    const bool in_line = down == 0 || right == 0 || down == right || down == -right;
    return longer - 1 + (in_line ? farthest_distance : 0);
}

/// Returns `distance_feature` by one look in a table. The earlier move may be `no_square`.
inline int distance_feature_of(Square earlier, Square square) {
    static constexpr auto by_offset = [] {
        std::array<std::uint8_t, std::size_t{2} * square_count> table{};
        table.fill(distance_feature(farthest_distance, 0));
        for (int down = -farthest_distance; down <= farthest_distance; ++down) {
            for (int right = -farthest_distance; right <= farthest_distance; ++right) {
                table[square_count + square_of({down, right})] =
                    static_cast<std::uint8_t>(distance_feature(down, right));
            }
        }
        return table;
    }();
    return by_offset[square_count + square - earlier];
}

/// The index of an unordered pair, which may hold the same number twice.
constexpr int pair_index(int a, int b) {
    return std::max(a, b) * (std::max(a, b) + 1) / 2 + std::min(a, b);
}

}  // namespace inarow::search
