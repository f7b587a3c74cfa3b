#include "tests/engine/ladder/anneal_renju.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

#include "engine/prng.hpp"

namespace inarow::ladder {
namespace {

/// A change that loses this share of the nodes is accepted about one time in three.
constexpr double temperature = 0.0005;

/// The result may be illegal, but it still has an even number of moves.
std::vector<Cell> mutated(std::vector<Cell> game, Prng& prng) {
    const auto any_free_cell = [&] {
        for (;;) {
            const Cell cell{prng.below(max_board_side), prng.below(max_board_side)};
            if (std::ranges::count(game, cell) == 0) return cell;
        }
    };
    const auto move = game.begin() + prng.below(std::ssize(game) - 1);
    switch (prng.below(5)) {
        case 0:
            game.insert(move, {any_free_cell(), any_free_cell()});
            break;
        case 1:
            game.erase(move, move + 2);
            break;
        case 2:
            std::swap(*move, game[prng.below(game.size() / 2) * 2 + (move - game.begin()) % 2]);
            break;
        default:
            *move = any_free_cell();
    }
    return game;
}

}  // namespace

void anneal_renju(test::RenjuWork work, int steps, std::uint64_t seed, std::ostream& out) {
    Prng prng(seed);
    std::vector<Cell> game = test::costly_renju_game(work);
    std::int64_t nodes = test::renju_nodes(game, work);
    std::vector<Cell> costliest = game;
    std::int64_t most_nodes = nodes;
    for (int i = 0; i < steps; ++i) {
        std::vector<Cell> next = mutated(game, prng);
        const std::int64_t next_nodes = test::renju_nodes(next, work);
        const double gain = static_cast<double>(next_nodes - nodes) / static_cast<double>(nodes);
        if (prng.below(1'000'000) >= 1e6 * std::exp(gain / temperature)) continue;
        game = std::move(next);
        nodes = next_nodes;
        if (nodes <= most_nodes) continue;
        costliest = game;
        most_nodes = nodes;
    }
    for (const Cell cell : costliest) out << to_string(cell) << ' ';
    out << '\n' << most_nodes << " nodes\n";
}

}  // namespace inarow::ladder
