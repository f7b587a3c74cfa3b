#include <vector>

#include "engine/bot.hpp"
#include "engine/openings/symmetry.hpp"
#include "engine/prng.hpp"

namespace inarow {

Cell random_move(const Position& position, std::uint64_t seed) {
    Prng prng(seed, position.ply().count);
    // Guessing is quickest while the board has room, and as uniform as choosing from the list.
    for (int guess = 0; guess < 16; ++guess) {
        const Cell cell{prng.below(position.rules().rows), prng.below(position.rules().cols)};
        if (position.legality(cell) == Legality::Legal) return cell;
    }
    const std::vector<Cell> cells = position.legal_cells();
    return cells[prng.below(cells.size())];
}

OpeningAction random_action(const Position& position, const OpeningState& opening, std::uint64_t seed) {
    if (opening.is_over()) return random_move(position, seed);
    // A choice and the stone after it have the same ply, so the choice gets a stream of its own.
    const std::vector<OpeningOption> options = opening.options();
    Prng prng(seed, options.empty() ? position.ply().count : -position.ply().count);
    const std::size_t choice = prng.below(options.size() + 1);
    if (choice == options.size()) {
        const std::vector<Cell> cells = opening.allowed(position).value_or(position.legal_cells());
        return cells[prng.below(cells.size())];
    }
    if (options[choice] != OpeningOption::Propose) return options[choice];
    std::vector<Cell> cells = position.legal_cells();
    prng.shuffle(cells);
    cells = openings::without_symmetric(position, cells);
    cells.resize(static_cast<std::size_t>(opening.step().proposal_size));
    return cells;
}

}  // namespace inarow
