#include "clients/console/waiting.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "clients/console/phrases.hpp"
#include "protocol/text.hpp"

namespace inarow::console {
namespace {

void say_how_to_join(Session& session, const std::string& room, const std::optional<std::string>& link) {
    const auto command = command_line("--room " + printable(room), session.server());
    session.terminal().print_verbatim(tr(phrase::console_command, command));
    if (link) session.terminal().print_verbatim(tr(phrase::browser_link, printable(*link)));
}

bool has_player(const message::Game& game, PlayerId player) {
    return game.players.x.id == player || game.players.o.id == player;
}

bool has_settings(const message::Game& game, const Settings& settings) {
    const bool has_clock = game.clock ? settings.clock == game.clock->control : !settings.clock;
    return game.rules == settings.rules && has_clock && game.rated == settings.rated &&
           game.opening_rule == settings.opening_rule;
}

/// Handles a line typed during a wait. If it gives the wait up, this sends `stop` and returns true.
bool gives_up(Session& session, const Event& event, const Request& stop, const Session::Awaited& awaited) {
    const auto input = input_of(event);
    if (!input || std::holds_alternative<Blank>(*input)) return false;
    constexpr std::array stoppers{Command::Quit, Command::Cancel, Command::Resign, Command::Abort};
    if (std::ranges::none_of(stoppers, [&](Command command) { return is(*input, command); })) {
        session.terminal().say(phrase::waiting_help);
        return false;
    }
    session.send(stop);
    if (session.events().client().online()) session.await_replies(awaited);
    if (!session.playing()) session.forget();
    if (is(*input, Command::Quit)) session.quit();
    return true;
}

/// Follows one `play` until its game: against the computer, in a queue, in a room, or on another's invitation.
class Seek {
public:
    Seek(Session& session, request::Play play, bool take_any_settings)
        : session_(session),
          terminal_(session.terminal()),
          play_(std::move(play)),
          take_any_settings_(take_any_settings) {}

    void run() {
        play_.opening_rules = play_.room && !play_.settings;
        session_.send(play_);
        const auto awaited = [this](const message::Game& game) { return is_awaited(game); };
        while (!session_.game()) {
            const auto event = session_.next("", false, awaited);
            if (gives_up(session_, event, request::Cancel{}, awaited)) break;
            const auto* received = std::get_if<Received>(&event);
            if (!received) continue;
            const auto* error = received->as<message::Error>();
            if (error && error->code == ErrorCode::OwnInvitation) {
                return wait_for_invitee(session_, play_.room.value());
            }
            handle(*received);
        }
    }

private:
    [[nodiscard]] bool in_queue() const {
        return play_.opponent == Opponent::Anyone || play_.opponent == Opponent::Human;
    }

    bool is_awaited(const message::Game& game) {
        if (play_.opponent == Opponent::Bot)
            return has_settings(game, *play_.settings) && game.players[other(*game.you)].bot;
        if (!in_queue()) return !inviter_ || has_player(game, *inviter_);
        if (has_settings(game, *play_.settings)) return true;
        // The connection takes any new game for the end of its wait, and would not ask again after a lost connection.
        session_.send(play_);
        return false;
    }

    void handle(const Received& received) {
        if (received.answer_to<request::Invitation>()) return announce_room(received.as<message::Invitation>());
        if (const auto* waiting = received.as<message::Waiting>(); waiting && !waiting_) {
            waiting_ = *waiting;
            announce_wait();
        } else if (const auto* error = received.as<message::Error>()) {
            if (received.answers && !received.answer_to<request::Play>()) return;
            handle(*error);
        }
        if (waiting_ && in_queue()) announce_other_queues();
    }

    void handle(const message::Error& error) {
        if (error.code == ErrorCode::SettingsDiffer && std::exchange(take_any_settings_, false)) {
            play_ = {.opponent = Opponent::Friend, .room = play_.room, .opening_rules = true};
        } else if (error.field == "opening_rules" && play_.opening_rules) {
            // An older server has no opening rules, and does not know the field.
            play_.opening_rules = false;
        } else {
            throw session_.refusal(error);
        }
        session_.send(play_);
    }

    void announce_wait() {
        // The room may be empty, or be an invitation whose maker is away.
        if (play_.room) return session_.send(request::Invitation{*play_.room});
        if (waiting_->room) return announce_room(nullptr);
        if (waiting_->bot_in) {
            terminal_.say(phrase::waiting_for_anyone, describe(*play_.settings),
                          std::chrono::ceil<std::chrono::seconds>(*waiting_->bot_in).count());
        } else {
            terminal_.say(phrase::waiting_for_person, describe(*play_.settings));
        }
        session_.follow_lobby();
    }

    void announce_room(const message::Invitation* invitation) {
        if (!waiting_) return;
        if (invitation) {
            inviter_ = invitation->from.id;
            if (invitation->state != InvitationState::Open) return;
            return terminal_.say(phrase::inviter_away, name_of(invitation->from), describe(invitation->settings));
        }
        const auto room = printable(waiting_->room.value_or(play_.room.value_or("")));
        // From the menu a code always comes with settings, though it was asked for as a friend's.
        if (play_.room && (!play_.settings || take_any_settings_)) terminal_.say(phrase::nobody_there, room);
        terminal_.say(phrase::waiting_for_friend, room);
        say_how_to_join(session_, room, waiting_->link);
    }

    void announce_other_queues() {
        constexpr std::size_t most = 5;
        for (const auto& queue : session_.overview().lobby().queues) {
            if (queue.settings == play_.settings || std::ranges::count(announced_, queue.settings) > 0) continue;
            if (announced_.size() == most) return;
            announced_.push_back(queue.settings);
            terminal_.say(phrase::also_waiting, describe(queue.settings));
        }
    }

    Session& session_;
    Terminal& terminal_;
    request::Play play_;
    bool take_any_settings_;
    std::optional<message::Waiting> waiting_;
    std::optional<PlayerId> inviter_;
    std::vector<Settings> announced_;
};

void announce_invitation(Session& session, const message::Invitation& invitation) {
    session.remember(invitation.room);
    if (invitation.to) {
        session.terminal().say(phrase::waiting_for_challenged, name_of(*invitation.to), printable(invitation.room));
    } else {
        session.terminal().say(phrase::waiting_for_friend, printable(invitation.room));
    }
    say_how_to_join(session, invitation.room, invitation.link);
}

}  // namespace

void seek(Session& session, const request::Play& play, bool take_any_settings) {
    Seek(session, play, take_any_settings).run();
}

void seek(Session& session, const GameChoice& choice, bool take_any_settings) {
    const auto play = choice.to_request();
    if (play.opponent != Opponent::Friend || play.room) return seek(session, play, take_any_settings);

    request::Invite invite{.settings = choice.settings(), .side = choice.side, .to = choice.challenge};
    if (!invite.side && !choice.rated && !choice.challenge) invite.side = Side::X;
    const auto reply = session.ask(invite);
    if (const auto* invitation = std::get_if<message::Invitation>(&reply); invitation && parse_room(invitation->room)) {
        return wait_for_invitee(session, invitation->room);
    }
    // An older server has no invitations, only rooms that last as long as the connection.
    const auto* error = std::get_if<message::Error>(&reply);
    if (error && error->field == "type" && !choice.challenge) return seek(session, play, take_any_settings);
    throw session.refusal(reply);
}

void wait_for_invitee(Session& session, const std::string& room) {
    std::optional<message::Invitation> open;
    const auto awaited = [&](const message::Game& game) {
        return open && has_settings(game, open->settings) && (!open->to || has_player(game, open->to->id));
    };
    session.send(request::Invitation{room});
    while (!session.game()) {
        const auto event = session.next("", false, awaited);
        if (gives_up(session, event, request::Withdraw{room}, awaited)) return;
        const auto* received = std::get_if<Received>(&event);
        if (!received || session.game()) continue;
        // It may have been declined, or have run out, while the connection was lost.
        if (received->as<message::Welcome>()) session.send(request::Invitation{room});
        const auto* error = received->as<message::Error>();
        const bool unknown = error && error->code == ErrorCode::NoSuchRoom;
        // A busy server's refusal leaves the invitation standing, and its changes are told without asking.
        if (error && received->answer_to<request::Invitation>() && (unknown || !open)) {
            if (unknown) session.forget();
            throw session.refusal(*error);
        }
        const auto* invitation = received->as<message::Invitation>();
        if (!invitation || invitation->room != room) continue;
        if (invitation->game) return session.return_to(*invitation->game);
        if (invitation->state != InvitationState::Open) {
            session.forget();
            const bool declined = invitation->state == InvitationState::Declined && invitation->to;
            throw Refusal{.message = declined ? tr(phrase::challenge_declined, name_of(*invitation->to))
                                              : tr(phrase::room_closed)};
        }
        if (!std::exchange(open, *invitation)) announce_invitation(session, *invitation);
    }
}

}  // namespace inarow::console
