#include "server/tournaments/agenda.hpp"

#include <algorithm>
#include <ranges>

#include "server/tournaments/pairing/ladder.hpp"
#include "server/tournaments/pairing/round_robin.hpp"
#include "server/tournaments/pairing/swiss.hpp"
#include "server/tournaments/standings.hpp"

namespace inarow::tournaments {
namespace {

using Boards = std::vector<BySeat<PlayerId>>;

Boards with_ids(const std::vector<Board>& boards, const std::vector<PlayerId>& ids) {
    Boards seated;
    for (const Board& board : boards) seated.push_back({ids[board.first], ids[board.second.value_or(board.first)]});
    return seated;
}

Boards draw_swiss(const Contest& contest) {
    std::vector<PlayerId> ids;
    std::vector<SwissPlayer> players;
    std::map<PlayerId, std::size_t> index_of;
    for (const message::Standing& standing : standings_of(contest)) {
        if (standing.status != EntrantStatus::Playing) continue;
        index_of[standing.player.id] = ids.size();
        ids.push_back(standing.player.id);
        players.push_back({standing.score});
    }
    for (const auto& [number, pairing] : contest.pairings) {
        for (const Seat seat : both_seats) {
            const auto index = index_of.find(pairing.players[seat]);
            if (index == index_of.end()) continue;
            SwissPlayer& player = players[index->second];
            if (pairing.game) player.first_moves = player.first_moves.after(seat == Seat::First);
            if (pairing.is_bye()) {
                player.has_had_bye = true;
            } else if (const auto opponent = index_of.find(pairing.players[other(seat)]);
                       opponent != index_of.end() && pairing.games_after == 0) {
                player.opponents.push_back(opponent->second);
            }
        }
    }
    const Tournament& tournament = contest.tournament;
    const auto seed = static_cast<std::uint64_t>(tournament.id) + static_cast<std::uint64_t>(tournament.round);
    return with_ids(pair_swiss(players, seed), ids);
}

Boards draw_round_robin(const Contest& contest) {
    std::vector<PlayerId> ids;
    for (const auto& [player, entrant] : contest.entrants) {
        if (!entrant.is_struck_off) ids.push_back(player);
    }
    std::ranges::sort(ids, {}, [&](PlayerId player) { return contest.entrants.at(player).number; });
    return with_ids(pair_round_robin(ids.size(), contest.tournament.round + 1), ids);
}

void plan_round(const Contest& contest, const Situation& situation, Agenda& agenda) {
    const Tournament& tournament = contest.tournament;
    const auto entrants = contest.entrants | std::views::values;
    if (std::ranges::count(entrants, false, &Entrant::has_gone) < 2) {
        agenda.must_finish = true;
    } else if (tournament.system == PairingSystem::RoundRobin) {
        agenda.boards = draw_round_robin(contest);
    } else if (std::ranges::count(entrants, EntrantStatus::Playing, &Entrant::status) >= 2) {
        agenda.boards = draw_swiss(contest);
    } else {
        agenda.look_again_at = *tournament.next_round_at + situation.wait_for_absent;
        agenda.must_finish = situation.now >= *agenda.look_again_at;
    }
}

void plan_ladder(const Contest& contest, const Situation& situation, Agenda& agenda) {
    const auto look_again = [&](WallTime at) {
        agenda.look_again_at = std::min(at, agenda.look_again_at.value_or(at));
    };
    std::vector<PlayerId> ids;
    std::vector<LadderPlayer> players;
    bool others_are_playing = !contest.undecided.empty();
    for (const auto& [player, entrant] : contest.entrants) {
        const LadderForm& form = *entrant.ladder;
        const auto connected = situation.is_busy.find(player);
        if (entrant.status != EntrantStatus::Playing || !form.free_since) continue;
        if (!entrant.bot && connected == situation.is_busy.end()) continue;
        if (*form.free_since > situation.now) {
            others_are_playing = true;
            look_again(*form.free_since);
        } else if (!entrant.bot && connected->second) {
            // The end of a game elsewhere is not announced to the ladder.
            look_again(situation.now + std::chrono::seconds(1));
        } else {
            ids.push_back(player);
            players.push_back({player, form.glicko().rating, entrant.bot.has_value(), *form.free_since,
                               form.first_move_balance, form.recent_opponents});
        }
    }
    agenda.boards = with_ids(pair_ladder(players, others_are_playing, situation.now), ids);
    if (players.size() < 2 * (agenda.boards.size() + 1)) return;
    for (const LadderPlayer& player : players) {
        if (const WallTime at = player.free_since + ladder_patience; at > situation.now) look_again(at);
    }
}

std::optional<PlayerId> find_removed(const Contest& contest, const Pairing& pairing) {
    for (const Seat seat : both_seats) {
        if (contest.entrants.at(pairing.players[seat]).status == EntrantStatus::Removed) return pairing.players[seat];
    }
    return std::nullopt;
}

}  // namespace

std::vector<Agenda::Ending> games_to_end(const Contest& contest) {
    std::vector<Agenda::Ending> endings;
    for (const std::int64_t number : contest.undecided) {
        const Pairing& pairing = contest.pairings.at(number);
        const auto removed = find_removed(contest, pairing);
        if (pairing.game && (removed || contest.tournament.is(TournamentState::Finished)))
            endings.push_back({*pairing.game, removed});
    }
    return endings;
}

Agenda agenda_of(const Contest& contest, const Situation& situation) {
    const Tournament& tournament = contest.tournament;
    Agenda agenda{.version = tournament.version, .games_to_end = games_to_end(contest), .round = tournament.round + 1};
    if (!tournament.is(TournamentState::Running)) return agenda;
    for (const std::int64_t number : contest.undecided) {
        if (contest.pairings.at(number).is_waiting()) agenda.pairings_to_start.push_back(number);
    }
    if (tournament.is_ladder()) {
        plan_ladder(contest, situation, agenda);
    } else if (tournament.boards_left > 0) {
        agenda.round = tournament.round;
        agenda.boards.assign(contest.draw.boards.end() - tournament.boards_left, contest.draw.boards.end());
    } else if (tournament.is_round_due(situation.now)) {
        plan_round(contest, situation, agenda);
    }
    return agenda;
}

}  // namespace inarow::tournaments
