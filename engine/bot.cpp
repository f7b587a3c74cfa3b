#include "engine/bot.hpp"

namespace inarow {

struct Bot::Memory {};

Bot::Bot(std::size_t /*table_bytes*/) {}
Bot::~Bot() = default;

Cell Bot::choose(const Position& position, Level level, std::uint64_t seed, const TimeUsed& /*time_used*/) {
    if (level != Level::Random) {
        Position trial = position;
        for (const Cell cell : position.legal_cells()) {
            trial.play(cell);
            if (trial.outcome()) return cell;
            trial.undo();
        }
    }
    return random_move(position, seed);
}

}  // namespace inarow
