#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/network/pattern.hpp"
#include "engine/search/evaluator.hpp"

/// The network judges positions and moves at five in a row, on a board of any size:
///  1. A free cell's channels are the sum of the embeddings of its patterns, clipped. Half of them are each side's.
///  2. Cells are summed in square blocks, and blocks in overlapping regions of two by two, which are scaled and
///  rectified.
///  3. The totals of the blocks and of the regions, less those of an empty board, pass two dense layers to the score.
///  4. The first dense layer also gives the weights by which a cell's channels and regions make its policy score.
namespace inarow::network {

inline constexpr int lanes = 16;
inline constexpr int channels = 2 * lanes;
inline constexpr int hidden_size = 32;
inline constexpr int block_side = 3;

// Each kind of number is stored as its value times a power of two.
inline constexpr int cell_bits = 7;
inline constexpr int region_bits = 5;
inline constexpr int gain_bits = 15 + region_bits - cell_bits;
/// The dense layers read the totals at this scale too, which makes those an eighth as large.
inline constexpr int hidden_bits = 8;
inline constexpr int weight_bits = 9;

/// A channel is clipped here, so that a region's sum fits in 16 bits.
inline constexpr int cell_ceiling = 7;

/// One side's channels and then the other's.
struct alignas(64) Channels {
    std::array<std::int16_t, channels> values;
};

/// The weights of two neighbouring inputs lie together, since processors multiply and add them in pairs.
template <std::size_t Inputs, std::size_t Outputs>
struct alignas(64) Dense {
    std::array<std::array<std::int16_t, 2 * Outputs>, Inputs / 2> weights;
    std::array<std::int32_t, Outputs> biases;
};

/// The weights for one side under one rule set. Its own channels come first. All but `embeddings` apply on its turn.
struct SideWeights {
    std::array<Channels, pattern_count> embeddings;  ///< Mirror images have the same.
    Channels region_gains;
    Channels region_biases;
    /// Its inputs are the blocks' total, the regions' total, and a 0 or 1 for each bit of the initiative.
    Dense<2 * channels + lanes, hidden_size> first;
    Dense<hidden_size, hidden_size> second;
    /// Its outputs weigh a cell's channels, and then those of the four regions around it.
    Dense<hidden_size, 2 * std::size_t{channels}> policy;
    alignas(64) std::array<std::int16_t, hidden_size> output;
    std::array<std::int16_t, search::distance_weight_count> from_their_move;  ///< These two are at `hidden_bits`.
    std::array<std::int16_t, search::distance_weight_count> from_our_move;
    std::array<std::int16_t, 8> padding;
};

/// Only in renju do the sides differ.
enum class Role : std::uint8_t { Freestyle, Standard, Caro, RenjuX, RenjuO };
inline constexpr std::size_t role_count = 5;

constexpr Role role_of(Variant variant, Side side) {
    if (variant == Variant::Renju) return side == Side::X ? Role::RenjuX : Role::RenjuO;
    if (variant == Variant::Caro) return Role::Caro;
    return variant == Variant::Standard ? Role::Standard : Role::Freestyle;
}

/// `weights.bin` holds these very bytes.
struct Weights {
    std::array<SideWeights, role_count> roles;

    [[nodiscard]] const SideWeights& of(Variant variant, Side side) const {
        return roles[static_cast<std::size_t>(role_of(variant, side))];
    }
};

/// They are part of the program's image, and take no memory until they are read.
const Weights& trained_weights();

}  // namespace inarow::network
