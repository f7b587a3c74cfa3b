#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/search/weights.hpp"
#include "tests/engine/ladder/self_play.hpp"

namespace inarow::ladder {

/// Fits the evaluation to the scores that followed each position, by logistic regression.
void fit_eval(const std::vector<AnnotatedGame>& games, search::Weights& weights);

/// Fits the policy to the moves that the search chose, by softmax regression.
void fit_policy(const std::vector<AnnotatedGame>& games, search::Weights& weights);

/// Rounds log odds to a weight.
inline std::int16_t to_weight(double log_odds) {
    return static_cast<std::int16_t>(std::lround(std::clamp(log_odds, -10.0, 10.0) * search::weight_unit));
}

}  // namespace inarow::ladder
