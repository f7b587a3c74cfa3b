#include "tools/train/optimiser.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "tools/train/parallel.hpp"

namespace inarow::train {
namespace {

constexpr int class_count = 16;
constexpr float base_rate = 0.008F;
/// With more samples than this, the rate falls by their square root.
constexpr float samples_at_base_rate = 500'000;
constexpr float pattern_rate = 0.5F;
constexpr float own_rate = 0.15F;
/// Weights decay by these shares in one pass over the samples.
constexpr float pattern_decay = 0.6F;
constexpr float layer_decay = 0.08F;
constexpr int averaged_steps = 300;

/// Returns the class of each pattern for the side under the variant's rules.
std::array<std::uint8_t, embedding_count> classes_of(Variant variant, Side side) {
    constexpr int reach = network::longest_reach;
    constexpr int length = 2 * reach + 1;
    std::array<std::uint8_t, embedding_count> classes{};
    for (int before = 0; before < network::arm_count; ++before) {
        for (int after = 0; after <= before; ++after) {
            std::string row(length, mark_of(other(side)));
            row[reach] = free_mark;
            for (const int sign : {-1, 1}) {
                const unsigned arm = (sign < 0 ? before : after) + 1;
                const int cells = static_cast<int>(std::bit_width(arm)) - 1;
                for (int distance = 1; distance <= cells; ++distance) {
                    row[reach + sign * distance] = (arm >> (cells - distance) & 1) != 0 ? mark_of(side) : free_mark;
                }
            }
            classes[search::pair_index(before, after)] = static_cast<std::uint8_t>(
                search::classify({row.data(), 1, length, length}, {variant, 1, length, network::line_length}, side,
                                 {0, reach}, directions[0]));
        }
    }
    return classes;
}

}  // namespace

Optimiser::Part::Part(int columns) : weights(Matrix::Zero(width, columns)), mean(weights), mean_square(weights) {}

void Optimiser::Part::learn(const Matrix& gradient, int first, int count, float rate, float decay, int steps) {
    constexpr float mean_share = 0.1F;
    constexpr float square_share = 0.005F;
    // This is large, so that a rare pattern does not leap on the word of one position.
    constexpr float epsilon = 0.01F;
    // Nothing is let fade to a denormal number, on which arithmetic is slow.
    constexpr float tiny = 1e-12F;
    const float unbias = 1 / (1 - std::pow(1 - square_share, static_cast<float>(steps)));
    for (int col = first; col < first + count; ++col) {
        const Eigen::Array<float, width, 1> slope = gradient.col(col).array() + tiny;
        auto moment = mean.col(col).array();
        auto square = mean_square.col(col).array();
        moment += mean_share * (slope - moment);
        square += square_share * (slope.square() - square);
        weights.col(col).array() -=
            rate * moment / ((square * unbias).sqrt() + epsilon) + decay * weights.col(col).array();
    }
}

Optimiser::Optimiser() : by_class_(class_count), shared_(column::count) {
    own_.fill(shared_);
    for (const Variant variant : {Variant::Freestyle, Variant::Standard, Variant::Renju, Variant::Caro}) {
        for (const Side side : both_sides) {
            classes_[static_cast<std::size_t>(network::role_of(variant, side))] = classes_of(variant, side);
        }
    }
    const auto scatter = [&](auto columns, float bound) {
        for (float& weight : columns.reshaped()) weight = bound * (static_cast<float>(prng_.below(2001)) / 1000 - 1);
    };
    // Lines with no stone start at nothing, or their sheer number would drown the rest.
    scatter(by_class_.weights.rightCols(class_count - static_cast<int>(search::Line::Two)), 0.2F);
    scatter(column::First::of(shared_.weights), 0.15F);
    scatter(column::Second::of(shared_.weights), 0.25F);
    scatter(shared_.weights.col(column::output), 0.25F);
    scatter(shared_.weights.col(column::CellPolicy::end - 1), 0.3F);
    shared_.weights.col(column::region_gains).setConstant(0.3F);
    shared_.weights.col(column::region_biases).setConstant(-0.2F);
    add_up_parts();
}

void Optimiser::add_up_parts() {
    const float share = 1.0F / static_cast<float>(std::min(1 + steps_ / 8, averaged_steps));
    for (std::size_t role = 0; role < network::role_count; ++role) {
        weights_[role] = shared_.weights + own_[role].weights;
        for (int pattern = 0; pattern < embedding_count; ++pattern) {
            weights_[role].col(pattern) += by_class_.weights.col(classes_[role][pattern]);
        }
        round_for_quantising(weights_[role]);
        averaged_[role] += share * (weights_[role] - averaged_[role]);
    }
}

Loss Optimiser::step(std::span<const Sample> samples, float pace) {
    std::array<Sample, batch_size> batch;
    for (Sample& sample : batch) sample = samples[prng_.below(samples.size())];
    std::array<Loss, shard_count> losses;
    for_each_index(shard_count, [&](std::size_t shard) {
        constexpr std::size_t size = batch_size / shard_count;
        for (Matrix& role : gradients_[shard]) role.setZero();
        losses[shard] = add_gradient(weights_, std::span(batch).subspan(shard * size, size), gradients_[shard]);
    });

    ++steps_;
    const auto count = std::max(static_cast<float>(samples.size()), 100.0F * batch_size);
    const float rate =
        pace * base_rate * std::min({1.0F, static_cast<float>(steps_) / 50, std::sqrt(samples_at_base_rate / count)});
    const float passes = pace * batch_size / count;
    Matrix all = Matrix::Zero(width, column::count);
    Matrix by_class = Matrix::Zero(width, class_count);
    for (std::size_t role = 0; role < network::role_count; ++role) {
        Matrix& gradient = gradients_[0][role];
        gradient += gradients_[1][role];
        all += gradient;
        for (int pattern = 0; pattern < embedding_count; ++pattern) {
            by_class.col(classes_[role][pattern]) += gradient.col(pattern);
        }
        own_[role].learn(gradient, 0, column::count, rate * own_rate, passes * pattern_decay, steps_);
    }
    by_class_.learn(by_class, 0, class_count, rate, 0, steps_);
    shared_.learn(all, 0, embedding_count, rate * pattern_rate, passes * pattern_decay, steps_);
    shared_.learn(all, embedding_count, column::count - embedding_count, rate, passes * layer_decay, steps_);
    add_up_parts();
    return losses[0] += losses[1];
}

}  // namespace inarow::train
