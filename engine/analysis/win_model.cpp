#include "engine/analysis/win_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/analysis/win_weights.hpp"
#include "engine/search/score.hpp"

namespace inarow::analysis {
namespace {

constexpr double least_unproven = 0.01;
/// More free cells than this make a draw no less likely.
constexpr int ample_room = 200;

}  // namespace

WinFeatures win_features(const Lead& lead) {
    const double units = static_cast<double>(lead.score) / search::score_unit;
    if (lead.k > 5) return {0, 0, units};
    const double room = static_cast<double>(std::min(lead.free_cells, ample_room)) / ample_room;
    return {units * (1 - room), units * room, 0};
}

double expected_points(const Lead& lead, const WinFeatures& weights) {
    if (search::is_win(lead.score)) return 1 - least_unproven;
    if (search::is_loss(lead.score)) return least_unproven;
    const WinFeatures features = win_features(lead);
    const double log_odds = std::inner_product(features.begin(), features.end(), weights.begin(), 0.0);
    return std::clamp(1 / (1 + std::exp(-log_odds)), least_unproven, 1 - least_unproven);
}

double expected_points(const Lead& lead) {
    return expected_points(lead, fitted_win_weights);
}

}  // namespace inarow::analysis
