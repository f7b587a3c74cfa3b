#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/search/square.hpp"
#include "engine/search/weights.hpp"

namespace inarow::search {

/// One unit of log odds is `score_unit` in a position's score, and `policy_unit` in a move's policy score.
inline constexpr int score_unit = 200;
inline constexpr int policy_unit = 8;

struct alignas(8) ShapeEntry {
    std::int16_t mover = 0;  ///< This and `opponent` are in weight units.
    std::int16_t opponent = 0;
    std::int8_t attack = 0;  ///< This and `defence` are in policy units.
    std::int8_t defence = 0;
    Threats threats = 0;
};

/// The weights, summed ahead of time into tables.
struct Model {
    Model(const Weights& weights, bool x_has_fouls);

    /// Returns the model of the tuned weights, which is built on first use.
    static const Model& tuned(Variant variant);

    /// The table is indexed by `Shape`.
    [[nodiscard]] const ShapeEntry* shapes(Side side) const {
        return side == Side::X && !fouling_shapes.empty() ? fouling_shapes.data() : free_shapes.data();
    }

    std::vector<ShapeEntry> free_shapes;
    std::vector<ShapeEntry> fouling_shapes;
    std::array<std::int16_t, 1 << initiative_bits> initiative{};

    /// The table is indexed by `square_count` plus the difference of two squares.
    using ByOffset = std::array<std::int8_t, std::size_t{2} * square_count>;
    ByOffset from_their_move{};
    ByOffset from_our_move{};
};

}  // namespace inarow::search
