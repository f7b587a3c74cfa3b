#include <cmath>
#include <iostream>
#include <memory>
#include <vector>

#include "tests/engine/ladder/fit.hpp"

namespace inarow::ladder {
namespace {

constexpr int defence_start = search::shape_weight_count;
constexpr int their_move_start = 2 * search::shape_weight_count;
constexpr int our_move_start = their_move_start + search::distance_weight_count;
constexpr int policy_weight_count = our_move_start + search::distance_weight_count;

struct Option {
    search::Shape ours;
    search::Shape theirs;
    std::uint8_t from_their_move;
    std::uint8_t from_our_move;

    template <class Use>
    void features(Use use) const {
        search::shape_features(ours, use);
        search::shape_features(theirs, [&](int i) { use(defence_start + i); });
        use(their_move_start + from_their_move);
        use(our_move_start + from_our_move);
    }
};

/// The move that the search chose comes first.
using Choice = std::vector<Option>;

Choice choice_at(const search::Board& board, search::Square best) {
    Choice choice;
    for (const search::Square square : search::candidates(board, search::danger_of(board))) {
        const auto distance = [&](search::Square from) {
            const Cell a = search::cell_of(from);
            const Cell b = search::cell_of(square);
            return static_cast<std::uint8_t>(search::distance_feature(b.row - a.row, b.col - a.col));
        };
        choice.push_back({board.shape(board.turn(), square), board.shape(other(board.turn()), square),
                          distance(board.their_move()), distance(board.our_move())});
        if (square == best) std::swap(choice.front(), choice.back());
    }
    return choice;
}

std::vector<Choice> choices_in(const std::vector<AnnotatedGame>& games) {
    const auto board = std::make_unique<search::Board>();
    board->set(Position(default_rules(Variant::Freestyle)), search::Model::tuned(Variant::Freestyle));
    std::vector<Choice> choices;
    for (const AnnotatedGame& game : games) {
        for (const AnnotatedMove& move : game) {
            if (move.best && !search::is_loss(move.score)) {
                choices.push_back(choice_at(*board, search::square_of(*move.best)));
            }
            board->play(search::square_of(move.played));
        }
        for (std::size_t ply = 0; ply < game.size(); ++ply) board->undo();
    }
    return choices;
}

using PolicyWeights = std::array<double, policy_weight_count>;

/// Adds the gradient of the chosen move's log likelihood, and returns the log likelihood.
double add_gradient(const Choice& choice, const PolicyWeights& fitted, PolicyWeights& gradient) {
    std::vector<double> odds;
    odds.reserve(choice.size());
    double total = 0;
    for (const Option& option : choice) {
        double log_odds = 0;
        option.features([&](int i) { log_odds += fitted[i]; });
        total += odds.emplace_back(std::exp(log_odds));
    }
    for (std::size_t index = 0; index < choice.size(); ++index) {
        const double error = (index == 0 ? 1 : 0) - odds[index] / total;
        choice[index].features([&](int i) { gradient[i] += error; });
    }
    return std::log(odds.front() / total);
}

}  // namespace

void fit_policy(const std::vector<AnnotatedGame>& games, search::Weights& weights) {
    constexpr int batches = 6000;
    constexpr int batch_size = 64;
    const std::vector<Choice> choices = choices_in(games);
    Prng prng(1);
    PolicyWeights fitted{};
    PolicyWeights squared_gradients{};
    double recent = 0;
    for (int batch = 0; batch < batches; ++batch) {
        PolicyWeights gradient{};
        for (int i = 0; i < batch_size; ++i) {
            recent += (add_gradient(choices[prng.below(choices.size())], fitted, gradient) - recent) / 30'000;
        }
        // This is AdaGrad with a learning rate that decays to zero.
        const double rate = 0.4 * (batches - batch) / batches;
        for (int i = 0; i < policy_weight_count; ++i) {
            gradient[i] -= 0.002 * fitted[i];
            squared_gradients[i] += gradient[i] * gradient[i];
            fitted[i] += rate * gradient[i] / std::sqrt(1 + squared_gradients[i]);
        }
    }
    std::cerr << choices.size() << " choices, mean log likelihood " << recent << '\n';

    for (int i = 0; i < search::shape_weight_count; ++i) {
        weights.attack[i] = to_weight(fitted[i]);
        weights.defence[i] = to_weight(fitted[defence_start + i]);
    }
    for (int i = 0; i < search::distance_weight_count; ++i) {
        weights.from_their_move[i] = to_weight(fitted[their_move_start + i]);
        weights.from_our_move[i] = to_weight(fitted[our_move_start + i]);
    }
}

}  // namespace inarow::ladder
