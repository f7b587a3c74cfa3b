#include "server/tournaments/snapshot.hpp"

#include <ranges>

#include <fmt/format.h>

#include "protocol/codec.hpp"
#include "server/games/views.hpp"
#include "server/tournaments/agenda.hpp"
#include "server/tournaments/standings.hpp"

namespace inarow::tournaments {
namespace {

constexpr std::size_t top_entries = 20;
/// An encoded `tournament` whose lists are empty ends in these three.
constexpr std::string_view before_standings = R"("standings":[)";
constexpr std::string_view before_pairings = R"(],"pairings":[)";
constexpr std::string_view after_pairings = "]}";

std::string encode_pairing(const Pairing& pairing) {
    message::Pairing view{.round = pairing.round, .first = pairing.players.first, .game = pairing.game};
    if (!pairing.is_bye()) view.second = pairing.players.second;
    if (pairing.points) view.points = {pairing.points->first, pairing.points->second};
    return encode_entry(view);
}

void append_entry(std::string& list, std::string_view entry) {
    if (list.ends_with('}')) list += ',';
    list += entry;
}

/// Those of the present round, by board. A ladder shows its games in play, the latest first, and then its last results.
std::vector<const Pairing*> present_pairings(const Contest& contest) {
    const Tournament& tournament = contest.tournament;
    std::vector<const Pairing*> present;
    if (tournament.is_ladder()) {
        for (const std::int64_t number : contest.undecided | std::views::reverse) {
            if (const Pairing& pairing = contest.pairings.at(number); pairing.game) present.push_back(&pairing);
        }
    }
    for (const auto& [number, pairing] : contest.pairings | std::views::reverse) {
        if (tournament.is_ladder() ? present.size() >= top_entries : pairing.round != tournament.round) break;
        if (pairing.points || (pairing.game && !tournament.is_ladder())) present.push_back(&pairing);
    }
    if (!tournament.is_ladder())
        std::ranges::sort(present, {},
                          [](const Pairing* pairing) { return std::pair(pairing->first_number, pairing->number); });
    return present;
}

bool has_games_to_settle(const Contest& contest) {
    const Tournament& tournament = contest.tournament;
    if (!games_to_end(contest).empty()) return true;
    return tournament.is(TournamentState::Running) && !tournament.is_ladder() &&
           (tournament.round == 0 || tournament.boards_left > 0);
}

}  // namespace

message::TournamentSummary summary_view(const Tournament& tournament, const players::Profile& organizer) {
    const bool is_in_break = tournament.is(TournamentState::Running) && tournament.round > 0;
    return {.tournament = tournament.id,
            .name = tournament.name,
            .system = tournament.system,
            .state = tournament.state,
            .organizer = person_view(tournament.organizer, organizer),
            .settings = tournament.settings,
            .round = tournament.round,
            .rounds = tournament.rounds(),
            .games = tournament.games,
            .is_public = tournament.is_public,
            .entered = tournament.entered,
            .break_time = tournament.break_time,
            .created_at = tournament.created_at,
            .starts_at = tournament.starts_at,
            .next_round_at = is_in_break ? tournament.next_round_at : std::nullopt};
}

std::string link_to_tournament(std::string_view site, TournamentId id) {
    return fmt::format("{}/#tournament={}", site, to_string(id));
}

std::string encode_all_pairings(const Contest& contest) {
    const Tournament& tournament = contest.tournament;
    const auto first_shown = tournament.is_ladder() ? tournament.pairings_made - ladder_pairings_kept : 0;
    std::string list;
    for (const auto& [number, pairing] : contest.pairings) {
        if (number >= first_shown && !pairing.is_waiting()) append_entry(list, encode_pairing(pairing));
    }
    return list;
}

Snapshot::Snapshot(const Contest& contest, const Profiles& profiles)
    : version_(contest.tournament.version),
      summary_(summary_view(contest.tournament, profiles.at(contest.tournament.organizer))),
      is_settling_(has_games_to_settle(contest)),
      standings_(standings_of(contest)) {
    for (message::Standing& standing : standings_) {
        message::Person& person = standing.player;
        if (const auto profile = profiles.find(person.id); profile != profiles.end()) {
            person = person_view(person.id, profile->second);
        } else {
            person.name = games::player_view({person.id, person.bot}, players::guest_profile(person.id), true).name;
        }
        own_[person.id].standing = standing_texts_.size();
        standing_texts_.push_back(encode_entry(standing));
    }
    for (const Pairing* pairing : present_pairings(contest)) {
        own_[pairing->players.first].pairings.push_back(pairing_texts_.size());
        if (!pairing->is_bye()) own_[pairing->players.second].pairings.push_back(pairing_texts_.size());
        pairing_texts_.push_back(encode_pairing(*pairing));
    }
}

bool Snapshot::concerns(PlayerId player) const {
    const auto own = own_.find(player);
    if (own == own_.end() || player == summary_.organizer.id) return player == summary_.organizer.id;
    const EntrantStatus status = standings_[own->second.standing].status;
    return status == EntrantStatus::Playing || status == EntrantStatus::Absent;
}

std::string Snapshot::heading(std::string_view site) const {
    message::Tournament empty{summary_};
    empty.summary.link = link_to_tournament(site, summary_.tournament);
    std::string text = encode_message(empty);
    text.resize(text.rfind(before_standings) + before_standings.size());
    return text;
}

std::string Snapshot::encode_for(PlayerId player, std::string heading) const {
    std::string& text = heading;
    const auto append = [&](const std::vector<std::string>& entries, std::span<const std::size_t> own) {
        for (const std::string& entry : entries | std::views::take(top_entries)) append_entry(text, entry);
        for (const std::size_t index : own) {
            if (index >= top_entries) append_entry(text, entries[index]);
        }
    };
    // One who has no entries of their own gets the top, which holds the first standing anyway.
    static const Own nothing;
    const auto found = own_.find(player);
    const Own& own = found == own_.end() ? nothing : found->second;
    append(standing_texts_, {&own.standing, 1});
    text += before_pairings;
    append(pairing_texts_, own.pairings);
    text += after_pairings;
    return heading;
}

std::string Snapshot::encode_whole(std::string heading, std::string_view all_pairings) const {
    for (const std::string& entry : standing_texts_) append_entry(heading, entry);
    heading.append(before_pairings).append(all_pairings).append(after_pairings);
    return heading;
}

}  // namespace inarow::tournaments
