#pragma once

#include <array>

namespace inarow::analysis {

/// A score of the search, for the side to move, with what decides how much it is worth.
struct Lead {
    int score = 0;
    int free_cells = 0;
    int k = 5;
};

/// The log odds of the expected points are a weighted sum of these features.
using WinFeatures = std::array<double, 3>;

/// The score is shared between a full board and a roomy one, where a lead is less likely to end in a draw. Lines longer
/// than five are drawn far more often, so there it has a weight of its own. It must not be a forced result.
WinFeatures win_features(const Lead& lead);

/// Returns the expected points of the side to move. Only a proof is worth 0 or 1, so this stays short of both.
double expected_points(const Lead& lead, const WinFeatures& weights);
double expected_points(const Lead& lead);

}  // namespace inarow::analysis
