#pragma once

#include <array>
#include <iosfwd>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/position.hpp"

/// Games of the search against itself, from which its weights are fitted.
namespace inarow::train {

struct AnnotatedMove {
    Cell played;
    std::optional<Cell> best;  ///< What the search chose, if there was one. Now and then another move is played.
    int score = 0;

    bool operator==(const AnnotatedMove&) const = default;
};

/// It is played by the variant's default rules.
struct AnnotatedGame {
    Variant variant = Variant::Freestyle;
    std::vector<AnnotatedMove> moves;

    bool operator==(const AnnotatedGame&) const = default;
};

/// The names are in the order of `Variant`.
inline constexpr std::array<std::string_view, 6> variant_names{"tictactoe", "gomoku", "freestyle",
                                                               "standard",  "renju",  "caro"};

/// A game is one line: its variant, and then each move as `played` or `played:best:score`.
void write_game(std::ostream& out, const AnnotatedGame& game);
/// Throws `std::runtime_error`, with the line's number, if a line is not a legal game.
std::vector<AnnotatedGame> read_games(std::istream& in);

/// Returns the expected points of the side to move before each move, as the searches from there on saw them.
std::vector<double> expected_points(const AnnotatedGame& game);

/// The search sees a short win for itself, and needs no evaluation of it.
bool teaches_evaluation(const AnnotatedMove& move);
bool teaches_policy(const AnnotatedMove& move);

double sigmoid(double log_odds);

}  // namespace inarow::train
