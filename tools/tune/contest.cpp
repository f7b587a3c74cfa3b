#include "tools/tune/contest.hpp"

#include "tools/train/cpu_time.hpp"
#include "tools/train/self_play.hpp"

namespace inarow::tune {
namespace {

constexpr std::size_t table_bytes = std::size_t{1} << 20;

/// A game ends once both sides agree that it is decided, or level.
std::optional<Side> winner_of(Position position, BySide<const Contestant*> contestants, Prng& prng) {
    BySide<train::Player> players{{contestants.x->model, table_bytes}, {contestants.o->model, table_bytes}};
    BySide<int> scores;
    BySide<double> clocks{contestants.x->milliseconds, contestants.o->milliseconds};
    for (train::DrawWatch draw; !position.outcome();) {
        const Side us = position.turn();
        const Contestant& mover = *contestants[us];
        const double allowed = mover.has_clock ? clocks[us] / (mover.saves_time ? 5 : 15) : mover.milliseconds;
        const double start = train::cpu_milliseconds();
        const auto time_used = [&] { return (train::cpu_milliseconds() - start) / allowed; };
        const search::Result result =
            players[us].think(position, {.seed = prng.next(), .time_used = time_used, .saves_time = mover.saves_time});
        clocks[us] = std::max(clocks[us] - (train::cpu_milliseconds() - start), 0.1);
        if (result.plies > 0) scores[us] = result.score;
        if (search::is_loss(scores[us]) && search::is_win(scores[other(us)])) return other(us);
        if (draw.is_drawn_after(position, result)) return std::nullopt;
        position.play(result.move);
    }
    return position.outcome()->winner;
}

}  // namespace

match::Tally play_pair(const std::array<Contestant, 2>& contestants, Variant variant, int opening) {
    const Rules rules = default_rules(variant);
    Prng prng(2, opening);
    train::Player judge(search::Model::strongest(rules), table_bytes);
    const Position start = train::even_opening(rules, judge, 5000, prng);
    match::Tally tally;
    for (const Side side : both_sides) {
        BySide<const Contestant*> seated{&contestants[1], &contestants[1]};
        seated[side] = contestants.data();
        const auto winner = winner_of(start, seated, prng);
        ++(!winner ? tally.draws : winner == side ? tally.wins : tally.losses);
    }
    return tally;
}

}  // namespace inarow::tune
