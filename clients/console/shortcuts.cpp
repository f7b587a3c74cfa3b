#include "clients/console/shortcuts.hpp"

#include <ranges>

#include "clients/console/phrases.hpp"
#include "protocol/text.hpp"

namespace inarow::console {
namespace {

/// This many of each kind keep the menu on one screen.
constexpr auto first_few = std::views::take(5);

std::string entry_for(const message::Game& game) {
    return tr(phrase::return_entry, to_string(game.game), name_of(game.players.x), name_of(game.players.o),
              describe(game));
}

std::string entry_for(const message::Invitation& invitation) {
    return tr(phrase::own_invitation_entry, printable(invitation.room), describe(invitation.settings));
}

std::optional<std::string> entry_if_unfinished(Session& session, const Unfinished& subject) {
    if (const auto* room = std::get_if<std::string>(&subject)) {
        const auto reply = session.ask(request::Invitation{*room});
        const auto* invitation = std::get_if<message::Invitation>(&reply);
        if (invitation && invitation->game) return entry_if_unfinished(session, *invitation->game);
        if (!invitation || invitation->state != InvitationState::Open) return std::nullopt;
        return entry_for(*invitation);
    }
    if (const auto* id = std::get_if<TournamentId>(&subject)) {
        const auto reply = session.ask(request::Tournament{*id});
        const auto* tournament = std::get_if<message::Tournament>(&reply);
        if (!tournament || tournament->summary.state == TournamentState::Finished) return std::nullopt;
        return tr(phrase::tournament_entry, printable(tournament->summary.name));
    }
    const auto reply = session.ask(request::Watch{std::get<GameId>(subject)});
    const auto* game = std::get_if<message::Game>(&reply);
    if (!game || game->result) return std::nullopt;
    session.send(request::Unwatch{game->game});
    return entry_for(*game);
}

request::Play accepting(const message::Invitation& invitation) {
    return {.opponent = Opponent::Friend, .room = invitation.room};
}

}  // namespace

std::vector<Shortcut> saved_shortcuts(Session& session) {
    std::vector<SavedGame> saved;
    for (const auto& file : ResumeFile::claim_all(session.server())) {
        if (file.saved_game().token != session.events().welcome().token) saved.push_back(file.saved_game());
    }
    std::vector<Shortcut> shortcuts;
    for (const auto& each : saved | first_few) {
        if (auto text = entry_if_unfinished(session, each.subject)) shortcuts.push_back({std::move(*text), each});
    }
    return shortcuts;
}

std::vector<Shortcut> current_shortcuts(const Session& session) {
    const auto& overview = session.overview();
    std::vector<Shortcut> shortcuts;
    for (const auto& [id, game] : overview.games() | first_few) {
        shortcuts.push_back({entry_for(game), game.tournament ? Unfinished(*game.tournament) : Unfinished(id)});
    }
    for (const auto& [room, invitation] : overview.invitations()) {
        if (invitation.from.id == session.me().id) {
            shortcuts.push_back({entry_for(invitation), Unfinished(room)});
        } else {
            shortcuts.push_back({tr(phrase::challenge_entry, name_of(invitation.from), describe(invitation.settings)),
                                 accepting(invitation)});
        }
    }
    for (const auto& queue : overview.lobby().queues | first_few) {
        shortcuts.push_back({tr(phrase::queue_entry, describe(queue.settings)),
                             request::Play{.settings = queue.settings, .opponent = Opponent::Human}});
    }
    for (const auto& invitation : overview.lobby().invitations | first_few) {
        if (invitation.from.id == session.me().id) continue;
        shortcuts.push_back({tr(phrase::invitation_entry, name_of(invitation.from), describe(invitation.settings)),
                             accepting(invitation)});
    }
    return shortcuts;
}

}  // namespace inarow::console
