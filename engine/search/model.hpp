#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/search/square.hpp"
#include "engine/search/weights.hpp"

namespace inarow::search {

/// A position's score is in this many parts of one unit of log odds, and a move's promise in that many.
inline constexpr int score_unit = 200;
inline constexpr int promise_unit = 8;

struct alignas(8) ShapeFacts {
    std::int16_t mover = 0;  ///< In weight units, as is `waiter`.
    std::int16_t waiter = 0;
    std::int8_t attack = 0;  ///< In promise units, as is `defence`.
    std::int8_t defence = 0;
    Threats threats = 0;
};

/// The weights, summed ahead of time into tables.
struct Model {
    Model(const Weights& weights, bool x_has_fouls);

    /// The model of the tuned weights, built when first asked for.
    static const Model& tuned(Variant variant);

    /// Indexed by `Shape`.
    [[nodiscard]] const ShapeFacts* shapes(Side side) const {
        return side == Side::X && !fouling_shapes.empty() ? fouling_shapes.data() : free_shapes.data();
    }

    std::vector<ShapeFacts> free_shapes;
    std::vector<ShapeFacts> fouling_shapes;
    std::array<std::int16_t, 1 << initiative_bits> initiative{};

    /// Indexed by `square_count` plus the difference of two squares.
    using ByOffset = std::array<std::int8_t, std::size_t{2} * square_count>;
    ByOffset from_their_move{};
    ByOffset from_our_move{};
};

}  // namespace inarow::search
