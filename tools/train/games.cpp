#include "tools/train/games.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>
#include <string>

#include "engine/search/score.hpp"

namespace inarow::train {
namespace {

/// How much of a position's target comes from later in the game rather than from its own search.
constexpr double td_lambda = 0.7;

std::optional<AnnotatedMove> read_move(std::string word, const Position& position) {
    std::ranges::replace(word, ':', ' ');
    std::istringstream parts(word);
    const auto legal_cell = [&] {
        parts >> word;
        const auto cell = parse_cell(word);
        return cell && position.legality(*cell) == Legality::Legal ? cell : std::nullopt;
    };
    const auto played = legal_cell();
    if (!played) return std::nullopt;
    AnnotatedMove move{*played};
    if (parts.eof()) return move;
    move.best = legal_cell();
    return move.best && parts >> move.score ? std::optional(move) : std::nullopt;
}

}  // namespace

void write_game(std::ostream& out, const AnnotatedGame& game) {
    out << variant_names[static_cast<std::size_t>(game.variant)];
    for (const AnnotatedMove& move : game.moves) {
        out << ' ' << to_string(move.played);
        if (move.best) out << ':' << to_string(*move.best) << ':' << move.score;
    }
    out << '\n';
}

std::vector<AnnotatedGame> read_games(std::istream& in) {
    std::vector<AnnotatedGame> games;
    for (std::string line; std::getline(in, line);) {
        AnnotatedGame& game = games.emplace_back();
        std::istringstream words(line);
        std::string word;
        const auto refuse = [&](const char* wanted) {
            return std::runtime_error("line " + std::to_string(games.size()) + ": \"" + word + "\" is not " + wanted);
        };
        words >> word;
        const auto* const name = std::find(variant_names.begin() + 1, variant_names.end(), word);
        if (name == variant_names.end()) throw refuse("a variant of five in a row");
        game.variant = static_cast<Variant>(name - variant_names.begin());
        for (Position position(default_rules(game.variant)); words >> word;) {
            const auto move = read_move(word, position);
            if (!move) throw refuse("a legal move");
            position.play(game.moves.emplace_back(*move).played);
        }
    }
    return games;
}

std::vector<double> expected_points(const AnnotatedGame& game) {
    std::vector<double> points(game.moves.size());
    std::optional<double> later;
    for (std::size_t ply = points.size(); ply-- > 0;) {
        const AnnotatedMove& move = game.moves[ply];
        if (later) later = 1 - *later;
        if (!move.best) continue;
        const double own = sigmoid(static_cast<double>(move.score) / search::score_unit);
        const bool use_later = later && move.played == *move.best && !search::is_decided(move.score);
        later = points[ply] = use_later ? td_lambda * *later + (1 - td_lambda) * own : own;
    }
    return points;
}

bool teaches_evaluation(const AnnotatedMove& move) {
    return move.best && move.score < search::win_in(7);
}

bool teaches_policy(const AnnotatedMove& move) {
    return move.best && !search::is_loss(move.score);
}

double sigmoid(double log_odds) {
    return 1 / (1 + std::exp(-log_odds));
}

}  // namespace inarow::train
