#pragma once

#include <memory>

#include "engine/search/evaluator.hpp"
#include "engine/search/parameters.hpp"

namespace inarow::network {
struct Weights;
struct Kernels;
}  // namespace inarow::network

namespace inarow::search {

/// How positions are judged, with the search's parameters that suit that.
struct Model {
    static Model linear();
    /// This is the network for five in a row, and the linear model otherwise.
    static Model strongest(const Rules& rules);

    [[nodiscard]] std::unique_ptr<Evaluator> evaluator_for(const Board& empty_board) const;

    Parameters parameters;
    const network::Weights* weights = nullptr;  ///< The linear model has none. They must outlive the model's use.
    const network::Kernels* kernels = nullptr;
};

}  // namespace inarow::search
