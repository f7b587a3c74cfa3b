// Renju's rule on the costliest games known, beside a random game.
#include <benchmark/benchmark.h>

#include "engine/bot.hpp"
#include "tests/engine/costly_renju.hpp"
#include "tests/engine/shared_data.hpp"

namespace inarow::test {
namespace {

std::vector<Cell> random_game() {
    Position position(largest_renju);
    for (std::uint64_t seed = 0; position.ply().count < 200; ++seed) {
        position.play(random_move(position, seed));
        if (position.outcome()) position.undo();
    }
    return position.moves();
}

void forbidden_cells(benchmark::State& state, const std::vector<Cell>& game) {
    const Position position = position_after(largest_renju, game);
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(position.forbidden_cells());
    state.counters["nodes"] = static_cast<double>(renju_nodes(game, RenjuWork::AllCells));
}
BENCHMARK_CAPTURE(forbidden_cells, random, random_game());
BENCHMARK_CAPTURE(forbidden_cells, costliest_board, costly_renju_game(RenjuWork::AllCells));
BENCHMARK_CAPTURE(forbidden_cells, costliest_cell, costly_renju_game(RenjuWork::OneCell));

void replay(benchmark::State& state, const std::vector<Cell>& game) {
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(position_after(largest_renju, game));
    state.counters["nodes"] = static_cast<double>(renju_nodes(game, RenjuWork::Replay));
}
BENCHMARK_CAPTURE(replay, random, random_game());
BENCHMARK_CAPTURE(replay, costliest, costly_renju_game(RenjuWork::Replay));

/// The time that `max` takes when it is given none.
void hurried_bot(benchmark::State& state, const Position& position) {
    Bot bot;
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(bot.choose(position, Level::Max, 1, [] { return 1.0; }));
    }
}
BENCHMARK_CAPTURE(hurried_bot, random, position_after(largest_renju, random_game()));
BENCHMARK_CAPTURE(hurried_bot, costliest, costly_renju_diagram());

}  // namespace
}  // namespace inarow::test
