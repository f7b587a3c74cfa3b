#include "engine/search/model.hpp"

#include "engine/network/evaluator.hpp"
#include "engine/search/linear.hpp"

namespace inarow::search {

Model Model::linear() {
    return {linear_parameters};
}

Model Model::strongest(const Rules& rules) {
    if (rules.k != network::line_length) return linear();
    return {network_parameters, &network::trained_weights(), &network::fastest_kernels()};
}

std::unique_ptr<Evaluator> Model::evaluator_for(const Board& empty_board) const {
    return weights != nullptr ? network::evaluator(empty_board, *weights, *kernels) : linear_evaluator(empty_board);
}

}  // namespace inarow::search
