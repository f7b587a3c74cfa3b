#include "tools/train/matrix.hpp"

#include <algorithm>
#include <cmath>

namespace inarow::train {
namespace {

std::int16_t to_word(float value, int bits) {
    return static_cast<std::int16_t>(std::clamp<long>(std::lround(std::ldexp(value, bits)), -INT16_MAX, INT16_MAX));
}

std::array<std::int16_t, width> to_words(const Vector& values, int bits) {
    std::array<std::int16_t, width> words{};
    for (int i = 0; i < width; ++i) words[i] = to_word(values[i], bits);
    return words;
}

/// Fills `width` of the layer's outputs, from `first` on.
template <class Columns, class Layer>
void fill_layer(Layer& layer, int first, const Matrix& role, float input_scale) {
    for (int output = 0; output < width; ++output) {
        for (int input = 0; Columns::start + input + 1 < Columns::end; ++input) {
            layer.weights[input / 2][2 * (first + output) + input % 2] =
                to_word(role(output, Columns::start + input) * input_scale, network::weight_bits);
        }
        layer.biases[first + output] = static_cast<std::int32_t>(
            std::lround(std::ldexp(role(output, Columns::end - 1), network::hidden_bits + network::weight_bits)));
    }
}

void fill_side(network::SideWeights& side, const Matrix& role) {
    for (network::Pattern pattern = 0; pattern < network::pattern_count; ++pattern) {
        side.embeddings[pattern] = {to_words(role.col(embedding_of(pattern)), network::cell_bits)};
    }
    side.region_gains = {to_words(role.col(column::region_gains), network::gain_bits)};
    side.region_biases = {to_words(role.col(column::region_biases), network::region_bits)};
    fill_layer<column::First>(side.first, 0, role, 1);
    fill_layer<column::Second>(side.second, 0, role, 1);
    fill_layer<column::CellPolicy>(side.policy, 0, role, policy_scale);
    fill_layer<column::RegionPolicy>(side.policy, width, role, policy_scale);
    side.output = to_words(role.col(column::output), network::weight_bits);
    const auto distances = to_words(role.col(column::distances), network::hidden_bits);
    std::copy_n(distances.begin(), search::distance_weight_count, side.from_their_move.begin());
    std::copy_n(distances.begin() + search::distance_weight_count, search::distance_weight_count,
                side.from_our_move.begin());
}

}  // namespace

Roles zero_roles() {
    Roles roles;
    roles.fill(Matrix::Zero(width, column::count));
    return roles;
}

void round_for_quantising(Matrix& role) {
    constexpr float steps = 1 << network::cell_bits;
    constexpr float most_gain = float{INT16_MAX} / (1 << network::gain_bits);
    auto embeddings = role.leftCols(embedding_count).array();
    embeddings = (embeddings * steps).rint() / steps;
    role.col(column::region_gains) = role.col(column::region_gains).cwiseMax(-most_gain).cwiseMin(most_gain);
}

std::unique_ptr<network::Weights> quantise(const Roles& roles) {
    auto weights = std::make_unique<network::Weights>();
    for (std::size_t role = 0; role < roles.size(); ++role) fill_side(weights->roles[role], roles[role]);
    return weights;
}

}  // namespace inarow::train
