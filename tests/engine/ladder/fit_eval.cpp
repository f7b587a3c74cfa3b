#include <cmath>
#include <iostream>
#include <memory>
#include <vector>

#include "tests/engine/ladder/fit.hpp"

namespace inarow::ladder {
namespace {

using search::shape_weight_count;

constexpr int opponent_start = shape_weight_count;
constexpr int initiative_start = 2 * shape_weight_count;
constexpr int eval_weight_count = initiative_start + search::initiative_weight_count;
/// How much of a position's target comes from later in the game rather than from its own search.
constexpr double td_lambda = 0.7;
constexpr double ridge = 30;

using Vector = std::array<double, eval_weight_count>;
using Matrix = std::vector<Vector>;

struct Term {
    std::int16_t feature;
    std::int16_t count;
};

struct Example {
    std::vector<Term> terms;
    double target;
};

double sigmoid(double log_odds) {
    return 1 / (1 + std::exp(-log_odds));
}

std::array<int, eval_weight_count> count_shapes(const search::Board& board) {
    std::array<int, eval_weight_count> counts{};
    for (int row = 0; row < board.rules().rows; ++row) {
        for (int col = 0; col < board.rules().cols; ++col) {
            const search::Square square = search::square_of({row, col});
            search::shape_features(board.shape(board.turn(), square), [&](int i) { ++counts[i]; });
            search::shape_features(board.shape(other(board.turn()), square),
                                   [&](int i) { ++counts[opponent_start + i]; });
        }
    }
    return counts;
}

/// X's chance of winning at each move, as the searches from there on saw it.
std::vector<double> chances_for_x(const AnnotatedGame& game) {
    std::vector<double> chances(game.size());
    std::optional<double> later;
    for (std::size_t ply = game.size(); ply-- > 0;) {
        const AnnotatedMove& move = game[ply];
        if (!move.best) continue;
        const double own = sigmoid((ply % 2 == 0 ? 1.0 : -1.0) * move.score / search::score_unit);
        const bool use_later = later && move.played == *move.best && std::abs(move.score) <= search::max_eval;
        later = chances[ply] = use_later ? td_lambda * *later + (1 - td_lambda) * own : own;
    }
    return chances;
}

std::vector<Example> eval_examples(const std::vector<AnnotatedGame>& games) {
    const Position empty(default_rules(Variant::Freestyle));
    const auto board = std::make_unique<search::Board>();
    board->set(empty, search::Model::tuned(Variant::Freestyle));
    const auto baseline = count_shapes(*board);
    std::vector<Example> examples;
    for (const AnnotatedGame& game : games) {
        const std::vector<double> chances = chances_for_x(game);
        for (std::size_t ply = 0; ply < game.size(); ++ply) {
            // The search sees a short win for itself, and needs no evaluation of it.
            if (game[ply].best && game[ply].score < search::win_in(7)) {
                auto counts = count_shapes(*board);
                search::initiative_features(
                    search::initiative_of(board->threats(board->turn()), board->threats(other(board->turn()))),
                    [&](int i) { ++counts[initiative_start + i]; });
                Example example{{}, ply % 2 == 0 ? chances[ply] : 1 - chances[ply]};
                for (int i = 0; i < eval_weight_count; ++i) {
                    const int count = counts[i] - baseline[i];
                    if (count != 0)
                        example.terms.push_back({static_cast<std::int16_t>(i), static_cast<std::int16_t>(count)});
                }
                examples.push_back(std::move(example));
            }
            board->play(search::square_of(game[ply].played));
        }
        for (std::size_t ply = 0; ply < game.size(); ++ply) board->undo();
    }
    return examples;
}

/// The Cholesky factor of an upper bound on the loss's curvature. Steps by it always improve the fit.
Matrix curvature_factor(const std::vector<Example>& examples) {
    Matrix lower(eval_weight_count);
    for (const Example& example : examples) {
        for (const Term& a : example.terms) {
            for (const Term* b = example.terms.data(); b <= &a; ++b) {
                lower[a.feature][b->feature] += 0.25 * a.count * b->count;
            }
        }
    }
    for (int i = 0; i < eval_weight_count; ++i) {
        lower[i][i] += ridge;
        for (int j = 0; j <= i; ++j) {
            for (int k = 0; k < j; ++k) lower[i][j] -= lower[i][k] * lower[j][k];
            lower[i][j] = i == j ? std::sqrt(lower[i][i]) : lower[i][j] / lower[j][j];
        }
    }
    return lower;
}

Vector solve(const Matrix& lower, Vector vector) {
    for (int i = 0; i < eval_weight_count; ++i) {
        for (int j = 0; j < i; ++j) vector[i] -= lower[i][j] * vector[j];
        vector[i] /= lower[i][i];
    }
    for (int i = eval_weight_count - 1; i >= 0; --i) {
        for (int j = i + 1; j < eval_weight_count; ++j) vector[i] -= lower[j][i] * vector[j];
        vector[i] /= lower[i][i];
    }
    return vector;
}

}  // namespace

void fit_eval(const std::vector<AnnotatedGame>& games, search::Weights& weights) {
    const std::vector<Example> examples = eval_examples(games);
    const Matrix lower = curvature_factor(examples);
    Vector fitted{};
    double squared_error = 0;
    for (int round = 0; round < 30; ++round) {
        Vector gradient{};
        squared_error = 0;
        for (const Example& example : examples) {
            double log_odds = 0;
            for (const Term& term : example.terms) log_odds += fitted[term.feature] * term.count;
            const double error = example.target - sigmoid(log_odds);
            squared_error += error * error;
            for (const Term& term : example.terms) gradient[term.feature] += error * term.count;
        }
        for (int i = 0; i < eval_weight_count; ++i) gradient[i] -= ridge * fitted[i];
        const Vector step = solve(lower, gradient);
        for (int i = 0; i < eval_weight_count; ++i) fitted[i] += step[i];
    }
    std::cerr << examples.size() << " positions, mean squared error " << squared_error / double(examples.size())
              << '\n';

    for (int i = 0; i < shape_weight_count; ++i) {
        weights.mover[i] = to_weight(fitted[i]);
        weights.opponent[i] = to_weight(fitted[opponent_start + i]);
    }
    for (int i = 0; i < search::initiative_weight_count; ++i) {
        weights.initiative[i] = to_weight(fitted[initiative_start + i]);
    }
}

}  // namespace inarow::ladder
