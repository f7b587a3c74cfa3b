#include "tests/engine/sharp_position.hpp"

#include <algorithm>

#include "engine/bot.hpp"

namespace inarow::test {
namespace {

bool last_move_threatens(const Position& position) {
    Position passed(position.rules(), position.cells(), other(position.turn()));
    return std::ranges::any_of(passed.legal_cells(), [&](Cell cell) {
        passed.play(cell);
        const bool wins = passed.outcome() && passed.outcome()->winner;
        passed.undo();
        return wins;
    });
}

}  // namespace

Position sharp_position(const Rules& rules, int free_cells, Prng& prng) {
    Position position(rules);
    const int stones = rules.rows * rules.cols - free_cells;
    for (int tries = 0; tries < 3 * stones && position.ply().count < stones; ++tries) {
        const Cell first = random_move(position, prng.next());
        const Cell second = random_move(position, prng.next());
        position.play((second.row < first.row) == (position.turn() == Side::X) ? second : first);
        if (position.outcome() || last_move_threatens(position)) position.undo();
    }
    return position;
}

}  // namespace inarow::test
