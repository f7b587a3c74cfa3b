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
constexpr int percent_of_stray_moves = 6;

search::Result think(const Position& position, std::int64_t nodes, Dice& dice) {
    static const auto board = std::make_unique<search::Board>();
    static search::Table table(std::size_t{2} << 20);
    board->set(position, search::Model::tuned(position.rules().variant));
    return search::find_move(position, *board, table, {.nodes = nodes, .seed = dice.roll()});
}

std::optional<Cell> cell_near(const Position& position, Cell centre, int reach, Dice& dice) {
    const Cell cell{centre.row - reach + dice.below(2 * reach + 1), centre.col - reach + dice.below(2 * reach + 1)};
    return position.legality(cell) == Legality::Legal ? std::optional(cell) : std::nullopt;
}

void play_noted_game(std::int64_t nodes, Dice& dice, std::ostream& out) {
    Position position = even_opening(default_rules(Variant::Freestyle), dice);
    for (const Cell cell : position.moves()) out << to_string(cell) << ' ';
    while (!position.outcome() && position.ply().count < longest_game) {
        const search::Result result = think(position, nodes, dice);
        Cell played = result.move;
        if (result.plies > 0 && dice.below(100) < percent_of_stray_moves) {
            played = cell_near(position, played, 2, dice).value_or(played);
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

Position even_opening(const Rules& rules, Dice& dice) {
    for (;;) {
        Position position(rules);
        const Cell centre{1 + dice.below(rules.rows - 2), 1 + dice.below(rules.cols - 2)};
        const int stones = 3 + dice.below(5);
        const int reach = 2 + dice.below(3);
        while (position.ply().count < stones) {
            if (const auto cell = cell_near(position, centre, reach, dice)) position.play(*cell);
        }
        const auto is_even = [&](std::int64_t nodes) {
            const search::Result result = think(position, nodes, dice);
            return result.plies > 0 && std::abs(result.score) < search::score_unit / 2;
        };
        if (is_even(300) && is_even(5000)) return position;
    }
}

void self_play(int games, std::int64_t nodes, std::uint64_t seed, std::ostream& out) {
    Dice dice(seed);
    for (int game = 0; game < games; ++game) play_noted_game(nodes, dice, out);
}

std::vector<NotedGame> read_games(std::istream& in) {
    std::vector<NotedGame> games;
    for (std::string line; std::getline(in, line);) {
        NotedGame& game = games.emplace_back();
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
