// The parts of a move that are ours, without the network and the disk.
#include <benchmark/benchmark.h>

#include "engine/bot.hpp"
#include "protocol/codec.hpp"
#include "server/games/consequences.hpp"
#include "server/games/decide.hpp"
#include "server/games/views.hpp"

namespace inarow {
namespace {

std::vector<Cell> random_game(Variant variant) {
    Position position(default_rules(variant));
    for (std::uint64_t seed = 0; !position.outcome(); ++seed) position.play(random_move(position, seed));
    return position.moves();
}

void engine_move(benchmark::State& state, Variant variant) {
    const std::vector<Cell> moves = random_game(variant);
    while (state.KeepRunningBatch(std::ssize(moves))) {
        Position position(default_rules(variant));
        for (const Cell cell : moves) {
            if (position.legality(cell) == Legality::Legal) position.play(cell);
        }
        benchmark::DoNotOptimize(position);
    }
}
BENCHMARK_CAPTURE(engine_move, freestyle, Variant::Freestyle);
BENCHMARK_CAPTURE(engine_move, renju, Variant::Renju);

void decode_move(benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(decode_request(R"({"type":"move","at":"h8"})"));
}
BENCHMARK(decode_move);

void encode_moved(benchmark::State& state) {
    const Message moved =
        message::Moved{GameId{1}, {1}, Side::X, {7, 7}, Side::O, {15, std::string(225, '.')}, Side::O};
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(encode_message(moved));
}
BENCHMARK(encode_moved);

/// Decide, turn into stored bytes, apply, and work out what to tell.
void game_step(benchmark::State& state) {
    using namespace games;
    const std::vector<Cell> moves = random_game(Variant::Freestyle);
    const event::Started start{{default_rules(Variant::Freestyle)}, {{PlayerId{1}}, {PlayerId{2}}}};
    const Occupant connected{{.links = {Link{}}}};
    const BySeat<Occupant> occupants{connected, connected};
    const TimeLimits limits;
    while (state.KeepRunningBatch(std::ssize(moves))) {
        Game game(GameId{1}, start, {}, {});
        const Context context{game, occupants, limits};
        for (const Cell cell : moves) {
            benchmark::DoNotOptimize(due_event(context));
            const Actor mover{start.players[game.to_act()].id};
            const StampedEvent event{{}, std::get<Event>(decide(context, mover, request::Move{.at = cell}))};
            benchmark::DoNotOptimize(ending_of(game, event));
            benchmark::DoNotOptimize(encode_event(event, game.id, game.length));
            const Before before(game);
            apply(game, event, {});
            benchmark::DoNotOptimize(announce_event(context, event.event, before));
        }
    }
}
BENCHMARK(game_step);

}  // namespace
}  // namespace inarow
