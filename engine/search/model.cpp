#include "engine/search/model.hpp"

#include <algorithm>

namespace inarow::search {
namespace {

std::int16_t to_eval(int weight) {
    return static_cast<std::int16_t>(std::clamp(weight, -INT16_MAX, INT16_MAX));
}

std::int8_t to_policy(int weight) {
    return static_cast<std::int8_t>(std::clamp(weight * policy_unit / weight_unit, -127, 127));
}

std::vector<ShapeEntry> sum_shapes(const Weights& weights, bool has_fouls) {
    std::vector<ShapeEntry> table(std::size_t{1} << 16);
    for (std::size_t index = 0; index < table.size(); ++index) {
        const auto shape = static_cast<Shape>(index);
        const Threats threats = threats_of(shape, has_fouls);
        int mover = 0;
        int opponent = 0;
        int attack = 0;
        int defence = 0;
        // A cell that its side may not play counts as an occupied one.
        shape_features((threats & threat::maybe_foul) != 0 ? Shape{0} : shape, [&](int feature) {
            mover += weights.mover[feature];
            opponent += weights.opponent[feature];
            attack += weights.attack[feature];
            defence += weights.defence[feature];
        });
        table[index] = {to_eval(mover), to_eval(opponent), to_policy(attack), to_policy(defence), threats};
    }
    return table;
}

Model::ByOffset spread_distances(const std::array<std::int16_t, distance_weight_count>& weights) {
    Model::ByOffset table;
    table.fill(to_policy(weights[distance_feature(farthest_distance, 0)]));
    for (int down = -farthest_distance; down <= farthest_distance; ++down) {
        for (int right = -farthest_distance; right <= farthest_distance; ++right) {
            table[square_count + square_of({down, right})] = to_policy(weights[distance_feature(down, right)]);
        }
    }
    return table;
}

}  // namespace

Model::Model(const Weights& weights, bool x_has_fouls)
    : free_shapes(sum_shapes(weights, false)),
      from_their_move(spread_distances(weights.from_their_move)),
      from_our_move(spread_distances(weights.from_our_move)) {
    if (x_has_fouls) fouling_shapes = sum_shapes(weights, true);
    for (int index = 0; index < 1 << initiative_bits; ++index) {
        int sum = 0;
        initiative_features(index, [&](int feature) { sum += weights.initiative[feature]; });
        initiative[index] = to_eval(sum);
    }
}

const Model& Model::tuned(Variant variant) {
    if (variant == Variant::Renju) {
        static const Model renju(tuned_weights, true);
        return renju;
    }
    static const Model plain(tuned_weights, false);
    return plain;
}

}  // namespace inarow::search
