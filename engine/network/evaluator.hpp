#pragma once

#include <memory>

#include "engine/network/kernels.hpp"
#include "engine/search/evaluator.hpp"

namespace inarow::network {

/// The board's k must be `line_length`.
std::unique_ptr<search::Evaluator> evaluator(const search::Board& empty_board, const Weights& weights,
                                             const Kernels& kernels);

}  // namespace inarow::network
