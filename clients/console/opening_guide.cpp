#include "clients/console/opening_guide.hpp"

#include <algorithm>

#include "clients/console/phrases.hpp"
#include "protocol/words.hpp"

namespace inarow::console {
namespace {

constexpr std::size_t most_cells_listed = 10;

void add_options(const message::Game& game, const std::string& opponent, std::vector<std::string>& lines) {
    // Whoever chooses holds the colour of the next stone.
    const auto mine = word_for(*game.turn);
    lines.push_back(tr(phrase::you_choose));
    lines.push_back(tr(phrase::option_swap, word_for(other(*game.turn)), opponent, mine));
    lines.push_back(tr(phrase::option_stay, mine));
    lines.push_back(tr(phrase::option_move, mine));
    if (offers(game, OpeningOption::PlaceTwo)) lines.push_back(tr(phrase::option_place_two, opponent));
    if (offers(game, OpeningOption::Propose)) lines.push_back(tr(phrase::option_propose, opponent));
}

}  // namespace

bool offers(const message::Game& game, OpeningOption option) {
    return game.step.options && std::ranges::count(*game.step.options, option) > 0;
}

bool shows_proposals(const message::Game& game) {
    return game.step.allowed && game.step.stone != game.turn;
}

std::string name_allowed(const message::Game& game, const Display& display) {
    std::vector<Cell> cells;
    for (const Cell cell : game.step.allowed.value()) cells.push_back(display.convert(cell, game.rules.rows));
    if (cells.size() > most_cells_listed) {
        const auto [low_row, high_row] = std::ranges::minmax(cells, {}, &Cell::row);
        const auto [low_col, high_col] = std::ranges::minmax(cells, {}, &Cell::col);
        return tr(phrase::cell_range, to_string(Cell{low_row.row, low_col.col}),
                  to_string(Cell{high_row.row, high_col.col}));
    }
    std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.col, cell.row); });
    std::string names;
    for (const Cell cell : cells) names.append(names.empty() ? "" : " ").append(to_string(cell));
    return names;
}

std::vector<std::string> opening_guide(const message::Game& game, const BySide<std::string>& names,
                                       const Display& display) {
    if (!game.step.stone || !game.turn) return {};
    const bool my_turn = game.turn == game.you;
    const auto& actor = names[*game.turn];
    const auto& waiter = names[other(*game.turn)];
    const auto number = game.moves.size() + 1;
    const auto stone = word_for(*game.step.stone);

    std::vector lines{tr(phrase::colours_now, names.x, names.o)};
    if (shows_proposals(game)) {
        lines.push_back(tr(phrase::proposed_legend, waiter, name_allowed(game, display)));
        lines.push_back(my_turn ? tr(phrase::you_pick) : tr(phrase::they_pick, actor));
        return lines;
    }
    if (game.step.allowed) lines.push_back(tr(phrase::allowed_legend, name_allowed(game, display)));
    if (offers(game, OpeningOption::X)) {
        my_turn ? add_options(game, waiter, lines) : lines.push_back(tr(phrase::they_choose, actor));
    } else if (!my_turn) {
        lines.push_back(tr(phrase::they_place, actor, number, stone));
    } else if (game.opening_rule == OpeningRule::Swap2) {
        lines.push_back(tr(phrase::you_place_for_chooser, number, number <= 3 ? 3 : 5, stone, waiter));
    } else {
        lines.push_back(tr(phrase::you_place, number, stone));
    }
    return lines;
}

}  // namespace inarow::console
