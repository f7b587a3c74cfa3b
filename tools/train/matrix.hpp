#pragma once

#include <array>
#include <memory>

#include <Eigen/Core>

#include "engine/network/weights.hpp"

/// The network in floating point. A role's weights are the columns of one matrix, so the optimiser treats all alike.
namespace inarow::train {

static_assert(network::channels == network::hidden_size);
inline constexpr int width = network::channels;

using Vector = Eigen::Matrix<float, width, 1>;
using Matrix = Eigen::Matrix<float, width, Eigen::Dynamic>;
using Roles = std::array<Matrix, network::role_count>;

/// A dense layer has a column for each input. The last input is a constant 1, which makes that column the biases.
template <int Start, int Inputs>
struct DenseColumns {
    static constexpr int start = Start;
    static constexpr int end = Start + Inputs + 1;
    using Input = Eigen::Matrix<float, Inputs + 1, 1>;

    static auto of(auto& matrix) { return matrix.template middleCols<Inputs + 1>(Start); }
};

inline constexpr int embedding_count = search::pair_index(network::arm_count, 0);

/// The embeddings are the first columns. A pattern shares one with its mirror image.
inline int embedding_of(network::Pattern pattern) {
    static constexpr auto table = [] {
        std::array<std::uint16_t, network::pattern_count> columns{};
        for (int before = 0; before < network::arm_count; ++before) {
            for (int after = 0; after < network::arm_count; ++after) {
                columns[before * network::arm_stride + after] =
                    static_cast<std::uint16_t>(search::pair_index(before, after));
            }
        }
        return columns;
    }();
    return table[pattern];
}

namespace column {
inline constexpr int region_gains = embedding_count;
inline constexpr int region_biases = region_gains + 1;
using First = DenseColumns<region_biases + 1, 2 * width + search::initiative_bits>;
using Second = DenseColumns<First::end, width>;
using CellPolicy = DenseColumns<Second::end, width>;
using RegionPolicy = DenseColumns<CellPolicy::end, width>;
inline constexpr int output = RegionPolicy::end;
/// It holds the weights for the distance from their move, and then those from ours.
inline constexpr int distances = output + 1;
inline constexpr int count = distances + 1;
}  // namespace column

/// The first dense layer reads the totals at this scale.
inline constexpr float totals_scale = 1.0F / (1 << (network::hidden_bits - network::region_bits));
/// The policy's layers read the hidden layer at this scale, so that they learn slowly beside their biases.
inline constexpr float policy_scale = 0.25F;

Roles zero_roles();
/// Rounds the embeddings and bounds the gains as `quantise` will, so that training can make up for it.
void round_for_quantising(Matrix& role);
std::unique_ptr<network::Weights> quantise(const Roles& roles);

}  // namespace inarow::train
