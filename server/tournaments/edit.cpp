#include "server/tournaments/edit.hpp"

namespace inarow::tournaments {

message::Error no_such_tournament() {
    return {ErrorCode::NoSuchTournament, "There is no tournament with that id."};
}

std::optional<Edit> Edit::open(Transaction& transaction, jobs::Queue& director, TournamentId id) {
    transaction.lock({lock_of(id)});
    auto tournament = read_tournament(transaction.sql(), id);
    if (!tournament) return std::nullopt;
    return Edit(transaction, director, std::move(*tournament));
}

Edit::Edit(Transaction& transaction, jobs::Queue& director, Tournament tournament)
    : transaction(transaction), tournament(std::move(tournament)), director_(director) {
    this->tournament.version = Version{static_cast<std::int64_t>(this->tournament.version) + 1};
}

Entrant Edit::entrant(PlayerId player) const {
    auto entrant = read_entrant(sql(), tournament.id, player);
    if (!entrant) throw Damaged("a tournament's entrant is missing");
    return std::move(*entrant);
}

void Edit::start() {
    tournament.state = TournamentState::Running;
    if (!tournament.is_ladder()) tournament.next_round_at = now();
    wake_director(now());
}

void Edit::finish() {
    tournament.state = TournamentState::Finished;
    tournament.next_round_at.reset();
    tournament.boards_left = 0;
    file_as_finished(transaction, tournament.id);
    wake_director(now());
}

void Edit::wake_director(WallTime at) {
    director_.request(transaction, static_cast<jobs::Subject>(tournament.id), at);
}

void Edit::save() {
    const bool is_in_round = !tournament.is_ladder() && tournament.round > 0 && !tournament.next_round_at &&
                             !tournament.is(TournamentState::Finished);
    if (is_in_round && tournament.boards_left + tournament.games_waiting + tournament.games_in_play == 0) {
        if (tournament.round >= *tournament.rounds()) {
            finish();
        } else {
            tournament.next_round_at = now() + tournament.break_time;
            wake_director(*tournament.next_round_at);
        }
    }
    tournament.changed_at = now();
    write_tournament(sql(), tournament);
}

}  // namespace inarow::tournaments
