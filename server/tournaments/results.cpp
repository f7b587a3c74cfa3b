#include "server/tournaments/results.hpp"

#include "server/tournaments/pairing/ladder.hpp"

namespace inarow::tournaments {
namespace {

/// A ladder gathers the players who come free within this time, which mixes them better and costs less.
constexpr Millis ladder_gathering{50};

BySeat<Entrant> entrants_of(const Edit& edit, const BySeat<PlayerId>& players) {
    return {edit.entrant(players.first), edit.entrant(players.second)};
}

bool is_connected(const Edit& edit, const Entrant& entrant) {
    return entrant.bot || !players::read_connections(edit.transaction, entrant.player).empty();
}

/// Nobody is made to wait a second time for one who has missed a game and is still away.
bool forfeits(const Edit& edit, const Entrant& entrant) {
    return entrant.has_gone() || (entrant.status == EntrantStatus::Absent && !is_connected(edit, entrant));
}

void add_to_crosstable(Edit& edit, const Pairing& pairing, int times) {
    Meeting meeting = read_meeting(edit.sql(), edit.tournament.id, opponents_in(pairing));
    meeting.count(pairing, times);
    write_meeting(edit.sql(), edit.tournament, meeting);
}

/// Stores a pairing that has just got its points, and makes the next between the two.
void conclude(Edit& edit, const Pairing& pairing, BySeat<Entrant>& entrants) {
    Tournament& tournament = edit.tournament;
    write_pairing(edit.sql(), tournament, pairing);
    add_to_crosstable(edit, pairing, 1);
    if (tournament.is(TournamentState::Finished)) return;
    // A ladder has no schedule that would owe anybody the games of one who has gone.
    const bool is_cut_short = tournament.is_ladder() && (entrants.first.status != EntrantStatus::Playing ||
                                                         entrants.second.status != EntrantStatus::Playing);
    if (pairing.games_after > 0 && !is_cut_short) {
        const Pairing next{tournament.pairings_made++,
                           pairing.round,
                           pairing.first_number,
                           {pairing.players.second, pairing.players.first},
                           pairing.games_after - 1};
        write_pairing(edit.sql(), tournament, next);
        ++tournament.games_waiting;
        // Starting it here would tell the players of it before they hear that this one is over.
        edit.wake_director(edit.now());
    } else if (tournament.is_ladder()) {
        for (const Seat seat : both_seats) {
            entrants[seat].ladder->free_since = edit.now() + tournament.break_time;
            edit.store(entrants[seat]);
        }
        edit.wake_director(edit.now() + std::max(tournament.break_time, ladder_gathering));
    }
}

void start_pairing(Edit& edit, games::Repository& games, Pairing pairing, BySeat<Entrant> entrants) {
    Tournament& tournament = edit.tournament;
    const BySeat<bool> is_out{forfeits(edit, entrants.first), forfeits(edit, entrants.second)};
    if (is_out.first || is_out.second) {
        pairing.points = {is_out.first ? no_points : one_point, is_out.second ? no_points : one_point};
        return conclude(edit, pairing, entrants);
    }
    games::GameSpec spec{{.settings = tournament.settings,
                          .is_listed = tournament.is_public,
                          .limits_first_moves = true,
                          .tournament = tournament.id}};
    for (const Seat seat : both_seats) {
        const Entrant& entrant = entrants[seat];
        spec.start.players[seat] = {.id = entrant.player, .bot = entrant.bot, .has_token = !entrant.bot};
    }
    pairing.game = games.create(edit.transaction, std::move(spec));
    write_pairing(edit.sql(), tournament, pairing);
    ++tournament.games_in_play;
}

Pairing new_pairing(Tournament& tournament, const BySeat<PlayerId>& players) {
    const std::int64_t number = tournament.pairings_made++;
    return {number, tournament.round, number, players, tournament.games - 1};
}

void rate_in_ladder(BySeat<Entrant>& entrants, const BySeat<Points>& points) {
    const BySeat<ratings::Glicko> before{entrants.first.ladder->glicko(), entrants.second.ladder->glicko()};
    for (const Seat seat : both_seats) {
        const ratings::Outcome outcome{before[other(seat)], points[seat].number()};
        entrants[seat].ladder->set(ratings::rate(before[seat], {&outcome, 1}));
    }
}

BySeat<Points> points_for(const std::optional<games::Ending>& ending) {
    if (!ending || ending->reason == Reason::Aborted) return {};
    if (!ending->winner) return {half_point, half_point};
    BySeat<Points> points;
    points[*ending->winner] = one_point;
    return points;
}

}  // namespace

void start_board(Edit& edit, games::Repository& games, const BySeat<PlayerId>& players) {
    Tournament& tournament = edit.tournament;
    Pairing pairing = new_pairing(tournament, players);
    if (!pairing.is_bye()) return start_pairing(edit, games, pairing, entrants_of(edit, players));
    pairing.games_after = 0;
    pairing.points = {tournament.system == PairingSystem::Swiss ? tournament.games * one_point : no_points, no_points};
    write_pairing(edit.sql(), tournament, pairing);
    add_to_crosstable(edit, pairing, 1);
}

void start_ladder_board(Edit& edit, games::Repository& games, const BySeat<PlayerId>& players) {
    BySeat<Entrant> entrants = entrants_of(edit, players);
    const auto is_free = [&](const Entrant& entrant) {
        return entrant.status == EntrantStatus::Playing && entrant.ladder->free_since && is_connected(edit, entrant);
    };
    if (!is_free(entrants.first) || !is_free(entrants.second)) return edit.wake_director(edit.now() + ladder_gathering);
    for (const Seat seat : both_seats) {
        LadderForm& form = *entrants[seat].ladder;
        form.free_since.reset();
        form.first_move_balance += (seat == Seat::First ? 1 : -1) * (edit.tournament.games % 2);
        form.recent_opponents.insert(form.recent_opponents.begin(), players[other(seat)]);
        form.recent_opponents.resize(std::min(form.recent_opponents.size(), opponents_remembered));
        edit.store(entrants[seat]);
    }
    start_pairing(edit, games, new_pairing(edit.tournament, players), entrants);
}

void start_waiting(Edit& edit, games::Repository& games, std::int64_t number) {
    const auto pairing = read_pairing(edit.sql(), edit.tournament.id, number);
    if (!pairing || !pairing->is_waiting()) return;
    --edit.tournament.games_waiting;
    start_pairing(edit, games, *pairing, entrants_of(edit, pairing->players));
}

void record_result(Edit& edit, const games::Summary& summary) {
    Tournament& tournament = edit.tournament;
    auto pairing = find_pairing(edit.sql(), tournament.id, summary.game);
    if (!pairing || pairing->points) return;
    BySeat<Entrant> entrants = entrants_of(edit, pairing->players);
    // Damage must show before anything is written, since the game's end is stored all the same.
    read_meeting(edit.sql(), tournament.id, opponents_in(*pairing));

    pairing->points = points_for(summary.ending);
    const bool has_points = pairing->points != BySeat<Points>{};
    pairing->is_void = !has_points && summary.missed == BySeat<bool>{};
    if (tournament.is_ladder() && has_points) rate_in_ladder(entrants, *pairing->points);
    for (const Seat seat : both_seats) {
        Entrant& entrant = entrants[seat];
        const EntrantStatus before = entrant.status;
        if (!entrant.has_gone() && !entrant.bot && !pairing->is_void)
            entrant.status = summary.missed[seat] ? EntrantStatus::Absent : EntrantStatus::Playing;
        if (entrant.status != before || tournament.is_ladder()) edit.store(entrant);
    }
    --tournament.games_in_play;
    conclude(edit, *pairing, entrants);
}

Objection correct_result(Edit& edit, GameId game, const BySeat<Points>& points) {
    auto pairing = find_pairing(edit.sql(), edit.tournament.id, game);
    if (!pairing) return message::Error{ErrorCode::NoSuchGame, "That game is not among this tournament's pairings."};
    if (!pairing->points) return message::Error{ErrorCode::GameNotOver, "A game can be corrected once it is over."};
    add_to_crosstable(edit, *pairing, -1);
    pairing->points = points;
    pairing->is_void = points == BySeat<Points>{};
    add_to_crosstable(edit, *pairing, 1);
    write_pairing(edit.sql(), edit.tournament, *pairing);
    return std::nullopt;
}

}  // namespace inarow::tournaments
