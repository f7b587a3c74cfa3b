#include "server/tournaments/model.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "server/tournaments/pairing/round_robin.hpp"

namespace inarow::tournaments {
namespace {

constexpr double million = 1e6;

}  // namespace

std::optional<int> Tournament::rounds() const {
    if (is_ladder()) return std::nullopt;
    if (system == PairingSystem::RoundRobin) return round_robin_rounds(entered);
    return is(TournamentState::Open) ? rounds_asked : std::clamp(entered - 1, 0, rounds_asked);
}

WallTime Tournament::idle_until() const {
    const bool is_scheduled = is(TournamentState::Open) && starts_at;
    return (is_scheduled ? std::max(changed_at, *starts_at) : changed_at) + longest_idleness;
}

std::optional<std::string> Tournament::why_closed() const {
    const bool is_round_robin = system == PairingSystem::RoundRobin;
    if (is_round_robin && !is(TournamentState::Open)) return "A round robin takes no entries after its start.";
    if (system == PairingSystem::Swiss && 2 * round > *rounds()) return "A Swiss takes entries only until half way.";
    const int most = is_round_robin ? max_round_robin_entrants : max_entrants;
    if (entered < most && entrants_stored < 2 * max_entrants) return std::nullopt;
    return fmt::format("This tournament is full: it may have {} entrants.", most);
}

ratings::Glicko LadderForm::glicko() const {
    const auto real = [](std::int64_t millionths) { return static_cast<double>(millionths) / million; };
    return {real(rating), real(deviation), real(volatility)};
}

void LadderForm::set(const ratings::Glicko& glicko) {
    rating = std::llround(glicko.rating * million);
    deviation = std::llround(glicko.deviation * million);
    volatility = std::llround(glicko.volatility * million);
}

Opponents opponents_in(const Pairing& pairing) {
    return std::minmax(pairing.players.first, pairing.players.second);
}

void Meeting::count(const Pairing& pairing, int times) {
    std::tie(players.first, players.second) = opponents_in(pairing);
    if (pairing.is_bye()) {
        tallies.first.points += times * pairing.points->first;
        return;
    }
    games += times;
    for (const Seat seat : both_seats) {
        Tally& tally = pairing.players[seat] == players.first ? tallies.first : tallies.second;
        const Points points = (*pairing.points)[seat];
        tally.points += times * points;
        if (points == one_point) tally.wins += times;
        if (points == half_point) tally.draws += times;
        if (points == no_points && !pairing.is_void) tally.losses += times;
    }
}

}  // namespace inarow::tournaments
