// Written by the target `fit_win` from 500 games of self-play: see docs/analysis.md.

#pragma once

#include "engine/analysis/win_model.hpp"

namespace inarow::analysis {

inline constexpr WinFeatures fitted_win_weights{0.050, 0.576, 0.050};

}  // namespace inarow::analysis
