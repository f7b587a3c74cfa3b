#include "server/tournaments/standings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace inarow::tournaments {
namespace {

struct Line {
    message::Standing standing;
    std::int64_t entry_number = 0;
    std::optional<Points> weakest_opponent;
};

/// The greater ranks higher.
std::array<std::int64_t, 5> merit(PairingSystem system, const Line& line) {
    const message::Standing& of = line.standing;
    switch (system) {
        case PairingSystem::Swiss:
            return {of.score.quarters, (of.buchholz - line.weakest_opponent.value_or(no_points)).quarters,
                    of.buchholz.quarters, of.berger.quarters, -line.entry_number};
        case PairingSystem::RoundRobin:
            return {of.score.quarters, of.berger.quarters, of.wins, -line.entry_number};
        case PairingSystem::Ladder:
            break;
    }
    return {*of.rating - (2 * *of.deviation), of.score.quarters, -line.entry_number};
}

Line blank_line(const Entrant& entrant) {
    Line line{{.player = {.id = entrant.player, .bot = entrant.bot}, .status = entrant.status}, entrant.number};
    if (entrant.ladder) {
        line.standing.rating = static_cast<int>(std::lround(entrant.ladder->glicko().rating));
        line.standing.deviation = static_cast<int>(std::lround(entrant.ladder->glicko().deviation));
    }
    return line;
}

}  // namespace

std::vector<message::Standing> standings_of(const Contest& contest) {
    std::unordered_map<PlayerId, Line> lines;
    for (const auto& [player, entrant] : contest.entrants) {
        if (!entrant.is_struck_off) lines.emplace(player, blank_line(entrant));
    }
    for (const auto& [opponents, meeting] : contest.meetings) {
        for (const Seat seat : both_seats) {
            message::Standing& standing = lines.at(meeting.players[seat]).standing;
            const Tally& tally = meeting.tallies[seat];
            standing.score += tally.points;
            standing.wins += tally.wins;
            standing.draws += tally.draws;
            standing.losses += tally.losses;
        }
    }
    for (const auto& [opponents, meeting] : contest.meetings) {
        if (meeting.games == 0) continue;
        for (const Seat seat : both_seats) {
            Line& line = lines.at(meeting.players[seat]);
            const Points theirs = lines.at(meeting.players[other(seat)]).standing.score;
            line.standing.buchholz += meeting.games * theirs;
            line.standing.berger += theirs * meeting.tallies[seat].points;
            line.weakest_opponent = std::min(theirs, line.weakest_opponent.value_or(theirs));
        }
    }

    std::vector<const Line*> order;
    order.reserve(lines.size());
    for (const auto& [player, line] : lines) order.push_back(&line);
    std::ranges::sort(order, std::greater(), [&](const Line* line) { return merit(contest.tournament.system, *line); });
    std::vector<message::Standing> standings;
    standings.reserve(order.size());
    for (const Line* line : order) {
        standings.push_back(line->standing);
        standings.back().rank = static_cast<int>(standings.size());
    }
    return standings;
}

}  // namespace inarow::tournaments
