#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/search/square.hpp"

namespace inarow::search {

/// A stretch of a line, with two bits for each cell: free, x, o or off the board. The lowest bits come first.
using Stretch = std::uint64_t;

constexpr Stretch stone_bits(Side side) {
    return side == Side::X ? 1 : 2;
}

/// Each line of the board as a ring of 32 cells, so that one rotation reads the stretch around any square.
class Rings {
public:
    Rings() = default;

    explicit Rings(const Rules& rules) {
        for (auto& rings : rings_) rings.fill(~Stretch{0});
        for (int row = 0; row < rules.rows; ++row) {
            for (int col = 0; col < rules.cols; ++col) flip(square_of({row, col}), 3);
        }
    }

    /// Places the side's stone, or takes it away.
    void toggle(Side side, Square square) { flip(square, stone_bits(side)); }

    /// Returns the line from `before` cells short of the square. What lies past an edge means nothing.
    [[nodiscard]] Stretch from(Square square, int direction, int before) const {
        const Place place = places(square)[direction];
        return std::rotr(rings_[direction][place.ring], place.shift - 2 * before);
    }

private:
    struct Place {
        int ring;
        int shift;
    };

    static constexpr std::array<Place, 4> places(Square square) {
        const auto [row, col] = cell_of(square);
        return {{{row, 2 * col}, {col, 2 * row}, {row - col + max_board_side, 2 * row}, {row + col, 2 * row}}};
    }

    void flip(Square square, Stretch bits) {
        const auto at = places(square);
#pragma GCC unroll 4
        for (int d = 0; d < 4; ++d) rings_[d][at[d].ring] ^= bits << at[d].shift;
    }

    std::array<std::array<Stretch, std::size_t{2} * max_board_side>, 4> rings_;
};

/// The stretch starts twice `reach` short of a stone. This calls `visit` for each free cell within reach of that stone,
/// with its signed distance and the stretch that starts `reach` short of it.
template <class Visit>
[[gnu::always_inline]] inline void for_each_free_neighbour(Stretch stretch, int reach, Visit visit) {
    const Stretch within_reach = ((Stretch{4} << 4 * reach) - 1) & 0x5555'5555'5555'5555;
    for (Stretch free = (~(stretch | stretch >> 1) >> 2 * reach) & within_reach; free != 0; free &= free - 1) {
        const int shift = std::countr_zero(free);
        visit((shift >> 1) - reach, stretch >> shift);
    }
}

}  // namespace inarow::search
