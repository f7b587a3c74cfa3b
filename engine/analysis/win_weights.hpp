#pragma once

#include "engine/analysis/win_model.hpp"

namespace inarow::analysis {

inline constexpr WinFeatures fitted_win_weights{1, 1, 0.2};

}  // namespace inarow::analysis
