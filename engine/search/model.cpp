#include "engine/search/model.hpp"

#include <algorithm>

namespace inarow::search {
namespace {

std::int16_t to_worth(int weight) {
    return static_cast<std::int16_t>(std::clamp(weight, -INT16_MAX, INT16_MAX));
}

std::int8_t to_promise(int weight) {
    return static_cast<std::int8_t>(std::clamp(weight * promise_unit / weight_unit, -127, 127));
}

std::vector<ShapeFacts> sum_shapes(const Weights& weights, bool has_fouls) {
    std::vector<ShapeFacts> table(std::size_t{1} << 16);
    for (std::size_t index = 0; index < table.size(); ++index) {
        const auto shape = static_cast<Shape>(index);
        const Threats threats = threats_of(shape, has_fouls);
        int mover = 0;
        int waiter = 0;
        int attack = 0;
        int defence = 0;
        // A cell that its side may not play is worth no more than a taken one.
        shape_features((threats & threat::maybe_foul) != 0 ? Shape{0} : shape, [&](int feature) {
            mover += weights.mover[feature];
            waiter += weights.waiter[feature];
            attack += weights.attack[feature];
            defence += weights.defence[feature];
        });
        table[index] = {to_worth(mover), to_worth(waiter), to_promise(attack), to_promise(defence), threats};
    }
    return table;
}

Model::ByOffset spread_distances(const std::array<std::int16_t, distance_weight_count>& weights) {
    Model::ByOffset table;
    table.fill(to_promise(weights[distance_feature(farthest_distance, 0)]));
    for (int down = -farthest_distance; down <= farthest_distance; ++down) {
        for (int right = -farthest_distance; right <= farthest_distance; ++right) {
            table[square_count + square_of({down, right})] = to_promise(weights[distance_feature(down, right)]);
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
        initiative[index] = to_worth(sum);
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
