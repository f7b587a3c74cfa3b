#include "server/tournaments/entries.hpp"

#include <fmt/format.h>

#include "server/players/tables.hpp"

namespace inarow::tournaments {
namespace {

message::Error cannot_enter(std::string why) {
    return {ErrorCode::CannotEnter, std::move(why)};
}

Objection check_newcomer(const Edit& edit, PlayerId player) {
    const Tournament& tournament = edit.tournament;
    if (const auto why = tournament.why_closed()) return cannot_enter(*why);
    const players::Profile profile = players::read_profile(edit.sql(), player);
    if (auto objection = check_account(tournament.settings, profile)) return objection;
    if (!tournament.has_list) return std::nullopt;
    if (!profile.handle) return cannot_enter("Only the accounts on the organizer's list may enter: log in first.");
    if (is_on_entry_list(edit.sql(), tournament.id, *profile.handle)) return std::nullopt;
    return cannot_enter("Your handle is not on the organizer's list.");
}

/// The tournament may have been waiting for one more player.
void save_entry(Edit& edit) {
    const Tournament& tournament = edit.tournament;
    const bool is_overdue =
        tournament.is(TournamentState::Open) && tournament.starts_at && *tournament.starts_at <= edit.now();
    const bool is_pairing = tournament.is_ladder() && tournament.is(TournamentState::Running);
    if (is_overdue || is_pairing || tournament.is_round_due(edit.now())) edit.wake_director(edit.now());
    edit.save();
}

}  // namespace

Objection check_account(const Settings& settings, const players::Profile& profile) {
    if (!settings.rated || profile.handle) return std::nullopt;
    return message::Error{ErrorCode::NotRegistered, "A rated tournament needs an account: register or log in first."};
}

Objection check_room_for_part(Sql& sql, PlayerId player, TournamentId id) {
    const std::vector<TournamentId> parts = active_parts(sql, player);
    if (parts.size() < max_parts || std::ranges::count(parts, id) > 0) return std::nullopt;
    return message::Error{ErrorCode::TooManyGames,
                          fmt::format("A player may be in {} unfinished tournaments; leave one first.", max_parts)};
}

void add_entrant(Edit& edit, PlayerId player, std::optional<Level> bot) {
    Tournament& tournament = edit.tournament;
    Entrant entrant{.player = player, .number = tournament.entries_made++, .bot = bot};
    if (tournament.is_ladder()) {
        entrant.ladder = {.free_since = edit.now()};
        entrant.ladder->set({});
    }
    edit.store(entrant);
    ++tournament.entered;
    ++tournament.entrants_stored;
}

Objection enter(Edit& edit, PlayerId player) {
    const TournamentId id = edit.tournament.id;
    if (edit.tournament.is(TournamentState::Finished)) return cannot_enter("That tournament is over.");
    auto entrant = read_entrant(edit.sql(), id, player);
    if (entrant && entrant->status == EntrantStatus::Playing) return std::nullopt;
    if (entrant && entrant->status == EntrantStatus::Removed) return cannot_enter("The organizer has removed you.");
    if (auto objection = entrant ? std::nullopt : check_newcomer(edit, player)) return objection;
    if (auto objection = check_room_for_part(edit.sql(), player, id)) return objection;
    if (entrant) {
        entrant->status = EntrantStatus::Playing;
        edit.store(*entrant);
    } else {
        add_entrant(edit, player);
        players::keep_player(edit.sql(), player);
    }
    set_part(edit.transaction, id, player, true);
    save_entry(edit);
    return std::nullopt;
}

bool withdraw(Edit& edit, PlayerId player, EntrantStatus status) {
    Tournament& tournament = edit.tournament;
    auto entrant = read_entrant(edit.sql(), tournament.id, player);
    if (!entrant) return false;
    if (entrant->status == status || entrant->status == EntrantStatus::Removed) return true;
    if (tournament.is(TournamentState::Finished)) return true;
    entrant->status = status;
    entrant->is_struck_off = tournament.is(TournamentState::Open);
    if (entrant->is_struck_off) --tournament.entered;
    if (entrant->is_struck_off && status == EntrantStatus::Left) {
        delete_entrant(edit.sql(), tournament, player);
        --tournament.entrants_stored;
    } else {
        edit.store(*entrant);
        if (!entrant->bot && player != tournament.organizer) set_part(edit.transaction, tournament.id, player, false);
    }
    // The director ends a removed player's game, and a tournament that too few are left in.
    if (!tournament.is(TournamentState::Open)) edit.wake_director(edit.now());
    edit.save();
    return true;
}

void note_arrival(Edit& edit, PlayerId player) {
    if (!edit.tournament.is_ladder()) return;
    const auto entrant = read_entrant(edit.sql(), edit.tournament.id, player);
    if (!entrant) return;
    if (entrant->status == EntrantStatus::Absent) {
        enter(edit, player);
    } else if (edit.tournament.is(TournamentState::Running)) {
        edit.wake_director(edit.now());
    }
}

void expel(Edit& edit, PlayerId player) {
    const Tournament& tournament = edit.tournament;
    withdraw(edit, player, EntrantStatus::Left);
    // Only a tournament that will end by itself can do without its organizer.
    const bool ends_by_itself = tournament.is(TournamentState::Running) && !tournament.is_ladder();
    if (player != tournament.organizer || ends_by_itself || tournament.is(TournamentState::Finished)) return;
    edit.finish();
    edit.save();
}

}  // namespace inarow::tournaments
