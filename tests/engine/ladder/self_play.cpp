#include "tests/engine/ladder/self_play.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>

namespace inarow::ladder {
namespace {

constexpr int longest_game = 110;
/// The search meets many poor moves, so the evaluation has to learn what follows them too.
constexpr int percent_of_random_moves = 6;

search::Result think(const Position& position, std::int64_t nodes, Prng& prng) {
    static const auto board = std::make_unique<search::Board>();
    static search::TranspositionTable table(std::size_t{2} << 20);
    board->set(position, search::Model::tuned(position.rules().variant));
    return search::find_move(position, *board, table, {.nodes = nodes, .seed = prng.next()});
}

std::optional<Cell> cell_near(const Position& position, Cell centre, int reach, Prng& prng) {
    const Cell cell{centre.row - reach + prng.below(2 * reach + 1), centre.col - reach + prng.below(2 * reach + 1)};
    return position.legality(cell) == Legality::Legal ? std::optional(cell) : std::nullopt;
}

void play_annotated_game(std::int64_t nodes, Prng& prng, std::ostream& out) {
    Position position = even_opening(default_rules(Variant::Freestyle), prng);
    for (const Cell cell : position.moves()) out << to_string(cell) << ' ';
    while (!position.outcome() && position.ply().count < longest_game) {
        const search::Result result = think(position, nodes, prng);
        Cell played = result.move;
        if (result.plies > 0 && prng.below(100) < percent_of_random_moves) {
            played = cell_near(position, played, 2, prng).value_or(played);
        }
        out << to_string(played);
        if (result.plies > 0) out << ':' << to_string(result.move) << ':' << result.score;
        out << ' ';
        if (std::abs(result.score) >= search::win_in(6)) break;
        position.play(played);
    }
    out << std::endl;  // NOLINT(performance-avoid-endl): a run that is cut short keeps its games
}

}  // namespace

Position even_opening(const Rules& rules, Prng& prng) {
    for (;;) {
        Position position(rules);
        const Cell centre{1 + prng.below(rules.rows - 2), 1 + prng.below(rules.cols - 2)};
        const int stones = 3 + prng.below(5);
        const int reach = 2 + prng.below(3);
        while (position.ply().count < stones) {
            if (const auto cell = cell_near(position, centre, reach, prng)) position.play(*cell);
        }
        const auto is_even = [&](std::int64_t nodes) {
            const search::Result result = think(position, nodes, prng);
            return result.plies > 0 && std::abs(result.score) < search::score_unit / 2;
        };
        if (is_even(300) && is_even(5000)) return position;
    }
}

void self_play(int games, std::int64_t nodes, std::uint64_t seed, std::ostream& out) {
    Prng prng(seed);
    for (int game = 0; game < games; ++game) play_annotated_game(nodes, prng, out);
}

std::vector<AnnotatedGame> read_games(std::istream& in) {
    std::vector<AnnotatedGame> games;
    for (std::string line; std::getline(in, line);) {
        AnnotatedGame& game = games.emplace_back();
        std::istringstream words(line);
        for (std::string word; words >> word;) {
            std::ranges::replace(word, ':', ' ');
            std::istringstream parts(word);
            std::string played;
            std::string best;
            int score = 0;
            parts >> played >> best >> score;
            game.push_back({parse_cell(played).value(), parse_cell(best), score});
        }
    }
    return games;
}

}  // namespace inarow::ladder
