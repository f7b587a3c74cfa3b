#pragma once

#include <memory>

#include "engine/search/evaluator.hpp"

namespace inarow::search {

/// The linear evaluation and policy serve any k. Their tables are built on first use.
std::unique_ptr<Evaluator> linear_evaluator(const Board& empty_board);

}  // namespace inarow::search
