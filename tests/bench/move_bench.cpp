// The parts of a move that are ours, without the network and the disk.
#include <benchmark/benchmark.h>

#include "engine/bot.hpp"
#include "protocol/codec.hpp"
#include "server/session/decide.hpp"
#include "server/session/views.hpp"
#include "server/store/stored_form.hpp"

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
void session_step(benchmark::State& state) {
    const std::vector<Cell> moves = random_game(Variant::Freestyle);
    const event::Started start{{default_rules(Variant::Freestyle)}, {{PlayerId{1}}, {PlayerId{2}}}, {Link{}, Link{}}};
    while (state.KeepRunningBatch(std::ssize(moves))) {
        Session session(GameId{1}, start, {});
        for (const Cell cell : moves) {
            const Actor mover{start.players[session.position.turn()].id};
            const auto event = std::get<Event>(decide(session, mover, command::Move{cell}, {}));
            benchmark::DoNotOptimize(ends_game(session, event));
            benchmark::DoNotOptimize(stored::encode(StampedEvent{{}, event}));
            const Before before(session);
            apply(session, event, {});
            benchmark::DoNotOptimize(announcements(session, event, before, {}, {}));
        }
    }
}
BENCHMARK(session_step);

}  // namespace
}  // namespace inarow
