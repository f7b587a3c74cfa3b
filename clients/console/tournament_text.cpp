#include "clients/console/tournament_text.hpp"

#include <algorithm>

#include "clients/console/phrases.hpp"
#include "protocol/text.hpp"

namespace inarow::console {
namespace {

const message::Pairing* latest_pairing_of(const message::Tournament& tournament, PlayerId player) {
    const message::Pairing* latest = nullptr;
    for (const auto& pairing : tournament.pairings) {
        if (pairing.first != player && pairing.second != player) continue;
        if (!pairing.points) return &pairing;
        latest = &pairing;
    }
    return latest;
}

std::string describe_start(const message::TournamentSummary& summary) {
    if (!summary.starts_at) return tr(phrase::waiting_for_start, name_of(summary.organizer));
    std::string moment = to_rfc3339(*summary.starts_at).substr(0, std::string_view("2000-01-01T00:00").size());
    std::ranges::replace(moment, 'T', ' ');
    return tr(phrase::starts_at, moment);
}

}  // namespace

const message::Standing* standing_of(const message::Tournament& tournament, PlayerId player) {
    const auto found = std::ranges::find(tournament.standings, player,
                                         [](const message::Standing& standing) { return standing.player.id; });
    return found == tournament.standings.end() ? nullptr : &*found;
}

std::string describe(const message::TournamentSummary& summary) {
    auto system = tr(phrase::systems.at(static_cast<std::size_t>(summary.system)), summary.rounds.value_or(0));
    if (summary.games > 1) system = tr(phrase::games_each, system, summary.games);
    return tr(phrase::tournament, printable(summary.name), system, describe(summary.settings));
}

std::string describe_wait(const message::Tournament& tournament, PlayerId player) {
    const auto& summary = tournament.summary;
    const auto* pairing = latest_pairing_of(tournament, player);
    if (summary.state == TournamentState::Finished || (pairing && pairing->second && !pairing->points)) return {};
    if (const auto* standing = standing_of(tournament, player)) {
        if (standing->status == EntrantStatus::Absent) return tr(phrase::absent);
        if (standing->status == EntrantStatus::Left) return tr(phrase::left_elsewhere);
    }
    if (summary.state == TournamentState::Open) return describe_start(summary);
    if (summary.state == TournamentState::Paused) return tr(phrase::paused);
    if (summary.system == PairingSystem::Ladder) return tr(phrase::waiting_in_ladder);
    const bool is_in_round = pairing && !summary.next_round_at;
    auto wait = tr(is_in_round ? phrase::waiting_for_round : phrase::waiting_for_next_round, summary.round);
    if (summary.next_round_at && summary.break_time > Millis{0}) {
        wait = tr(phrase::in_break, summary.round + 1,
                  std::chrono::ceil<std::chrono::seconds>(summary.break_time).count());
    }
    return pairing && !pairing->second ? tr(phrase::bye, summary.round, wait) : wait;
}

std::string describe_standing(const message::Tournament& tournament, PlayerId player) {
    const auto& summary = tournament.summary;
    const auto* standing = standing_of(tournament, player);
    if (!standing || summary.round == 0) return {};
    auto text = tr(phrase::your_standing, standing->rank, summary.entered, standing->score.number());
    if (!summary.rounds || summary.state == TournamentState::Finished) return text;
    return tr(phrase::round_of, summary.round, *summary.rounds, text);
}

std::string draw_standings(const message::Tournament& tournament, PlayerId player) {
    const auto system = tournament.summary.system;
    std::string table = tr(phrase::standings_heading, tr(phrase::tie_breaks.at(static_cast<std::size_t>(system))));
    for (const auto& standing : tournament.standings) {
        double tie_break = (system == PairingSystem::Swiss ? standing.buchholz : standing.berger).number();
        if (standing.rating) tie_break = *standing.rating;
        // The name is last, so that none can shift a column.
        table += fmt::format("\n{}{:>4} {:>7} {:>4} {:>5} {:>4} {:>9}  {}", standing.player.id == player ? '>' : ' ',
                             standing.rank, standing.score.number(), standing.wins, standing.draws, standing.losses,
                             tie_break, name_of(standing.player));
    }
    return table;
}

}  // namespace inarow::console
