#include "clients/match/standings.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace inarow::match {

void Standings::add(const PlayedGame& game) {
    ++games_;
    const BySide<std::size_t>& entrants = game.pairing.entrants;
    const std::optional<Side> winner = game.record.ending.value().winner;
    for (const Side side : both_sides) {
        Tally& tally = tallies_[{entrants[side], entrants[other(side)]}];
        ++(!winner && game.forfeits.empty() ? tally.draws : winner == side ? tally.wins : tally.losses);
    }

    std::string course = fmt::format("{} {} ", entrants.x, entrants.o);
    for (const Cell move : game.record.moves) course += to_string(move);
    for (const Forfeit& forfeit : game.forfeits) {
        course += fmt::format(" forfeit {}", game.pairing.number);  // These are reported already.
        const auto later = std::ranges::upper_bound(forfeits_, game.pairing.number, {}, &ForfeitEntry::game);
        forfeits_.insert(later, {game.pairing.number, entrants[forfeit.side], forfeit.cause});
    }
    distinct_.insert(std::hash<std::string>{}(course));
}

Tally Standings::of(std::size_t entrant) const {
    Tally total;
    for (const auto& [pair, tally] : tallies_) {
        if (pair.first != entrant) continue;
        total.wins += tally.wins;
        total.draws += tally.draws;
        total.losses += tally.losses;
    }
    return total;
}

Tally Standings::of(std::size_t entrant, std::size_t against) const {
    const auto found = tallies_.find({entrant, against});
    return found == tallies_.end() ? Tally{} : found->second;
}

}  // namespace inarow::match
