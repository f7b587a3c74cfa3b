#pragma once

#include <span>

#include "tools/train/matrix.hpp"
#include "tools/train/samples.hpp"

namespace inarow::train {

/// Sums over some samples.
struct Loss {
    double squared_error = 0;
    double surprise = 0;  ///< The negative log likelihood of the best moves.
    int positions = 0;
    int choices = 0;

    Loss& operator+=(const Loss& more);
};

/// Runs the network forwards and backwards, and adds the gradient of the samples' loss.
Loss add_gradient(const Roles& weights, std::span<const Sample> samples, Roles& gradient);

}  // namespace inarow::train
