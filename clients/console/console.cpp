#include "clients/console/console.hpp"

#include <algorithm>
#include <utility>

#include "clients/console/menu.hpp"
#include "clients/console/phrases.hpp"
#include "clients/console/review.hpp"
#include "clients/console/saved_login.hpp"
#include "clients/console/tournament.hpp"
#include "clients/console/waiting.hpp"

namespace inarow::console {
namespace {

constexpr std::chrono::minutes reconnect_for{10};
constexpr int last_fixed_entry = static_cast<int>(Menu::Entry::Watch);

/// Thrown to leave the menu's questions: the player typed `back`, or a rematch has begun.
struct LeaveMenu {};

connection::ClientOptions client_options_for(const Options& options, const std::optional<ResumeFile>& to_resume) {
    const auto* saved = to_resume ? &to_resume->saved_game() : nullptr;
    const auto server = saved ? saved->server : options.server.value_or(connection::ServerAddress{});
    connection::ClientOptions client{
        .servers = {server}, .ca_file = options.ca_file, .name = options.name, .retry_for = reconnect_for};
    if (saved && options.ca_file.empty()) client.ca_file = saved->ca_file;
    client.token = saved ? saved->token : lasting_token(server);
    client.shared = saved ? saved->signed_in : client.token.has_value();
    return client;
}

}  // namespace

Console::Console(connection::EventLoop& loop, Terminal& terminal, Options options, std::optional<ResumeFile> to_resume)
    : terminal_(terminal),
      options_(std::move(options)),
      to_resume_(to_resume ? std::optional(to_resume->saved_game().subject) : std::nullopt),
      uses_menu_(to_resume && options_.resume
                     ? to_resume->saved_game().from_menu
                     : !options_.choice.is_complete() && !options_.watch && !options_.resume && !options_.tournament),
      session_(loop, terminal, client_options_for(options_, to_resume), std::move(to_resume), uses_menu_) {}

std::optional<ResumeFile> Console::run() {
    try {
        run_session();
    } catch (const Refusal& refusal) {
        throw Exit{refusal.status, refusal.message};
    } catch (const Exit& exit) {
        session_.end(exit.status);
        throw;
    }
    session_.end(0);
    return std::move(successor_);
}

message::Game Console::fetch(GameId game) {
    try {
        auto state = session_.call<message::Game>(request::Watch{game});
        session_.end(0);
        return state;
    } catch (const Refusal& refusal) {
        throw Exit{refusal.status, refusal.message};
    }
}

void Console::review(GameId game) {
    try {
        review_on_server(session_, game);
        session_.end(0);
    } catch (const Refusal& refusal) {
        throw Exit{refusal.status, refusal.message};
    }
}

void Console::run_session() {
    session_.await_welcome();
    if (options_.watch) return watch(*options_.watch);
    if (options_.tournament) return play_tournament(session_, *options_.tournament);
    if (uses_menu_ && session_.me().handle) terminal_.say(phrase::playing_as, name_of(session_.me()));
    if (to_resume_ || options_.resume) {
        resume();
    } else if (!uses_menu_) {
        if (!session_.events().welcome().games.empty()) {
            terminal_.print_verbatim(tr(phrase::unfinished_hint, command_line("--resume", session_.server())));
        }
        seek(session_, options_.choice, false);
        session_.play();
        if (terminal_.live() && session_.game() && may_want_rematch()) offer_rematches();
    }
    session_.play();
    while (uses_menu_ && !successor_) {
        try {
            act_on_menu();
        } catch (const Refusal& refusal) {
            terminal_.print(refusal.message);
        } catch (const LeaveMenu&) {  // NOLINT(bugprone-empty-catch): getting here is all that it is for
        }
        session_.play();
    }
}

void Console::resume() {
    const auto& games = session_.events().welcome().games;
    // A guest's game may have been followed by a rematch just as their console closed.
    if (!games.empty() &&
        (!to_resume_ || (!session_.signed_in() && !std::holds_alternative<TournamentId>(*to_resume_)))) {
        session_.return_to(games.back());
        if (const auto tournament = session_.game()->view().game().tournament) play_tournament(session_, *tournament);
        return;
    }
    if (!to_resume_) throw Exit{failure_status, tr(phrase::nothing_to_resume_at, to_string(session_.server()))};
    return_to(*to_resume_);
}

void Console::return_to(const Unfinished& subject) {
    if (const auto* game = std::get_if<GameId>(&subject)) return session_.return_to(*game);
    if (const auto* tournament = std::get_if<TournamentId>(&subject)) return play_tournament(session_, *tournament);
    wait_for_invitee(session_, std::get<std::string>(subject));
}

/// One who only named a plain room exits at once, as scripts expect. An invitation's maker stays, so the friend does
/// too.
bool Console::may_want_rematch() {
    const auto& choice = options_.choice;
    if (choice.variant || !choice.room) return true;
    return std::holds_alternative<message::Invitation>(session_.ask(request::Invitation{*choice.room}));
}

void Console::offer_rematches() {
    for (auto& game = session_.game(); game; session_.play()) {
        const auto opponent = game->view().name(other(game->view().game().you.value()));
        const auto input = input_of(session_.next(tr(phrase::ask_rematch, opponent), true));
        if (!input) continue;
        const bool leaves = std::holds_alternative<Blank>(*input) || is(*input, Command::No) ||
                            is(*input, Command::Quit) || is(*input, Command::Cancel);
        if (leaves) return;
        if (is(*input, Command::Yes) && !game->has_offer_to_answer()) {
            game->execute(Command::Rematch);
        } else if (std::holds_alternative<Command>(*input) || std::holds_alternative<Chat>(*input)) {
            game->execute(*input);
        } else {
            terminal_.say(phrase::game_over);
        }
    }
}

void Console::watch(GameId id) {
    auto state = session_.call<message::Game>(request::Watch{id});
    if (session_.playing()) return session_.send(request::Unwatch{id});
    session_.show(std::move(state));
    auto& game = session_.game();
    if (session_.in_game() && terminal_.interactive()) terminal_.say(phrase::watching_help);
    while (session_.in_game() && !session_.playing()) {
        const auto input = input_of(session_.next(game->view().prompt(session_.events().client().online()), false));
        if (!input || std::holds_alternative<Blank>(*input)) continue;
        if (is(*input, Command::Quit)) session_.quit();
        if (is(*input, Command::Cancel)) break;
        is(*input, Command::Board) ? game->view().draw() : terminal_.say(phrase::watching_help);
    }
    if (session_.in_game()) session_.send(request::Unwatch{id});
    if (!session_.playing()) game.reset();
}

void Console::act_on_menu() {
    auto shortcuts = saved_shortcuts(session_);
    session_.follow_lobby();
    session_.await_replies();
    if (session_.playing()) return;
    const int number = choose_entry(shortcuts);
    if (number == 0) session_.quit();
    session_.leave_game();
    if (number > last_fixed_entry) return follow(shortcuts[number - last_fixed_entry - 1]);

    Menu menu(terminal_, [this](const std::string& prompt) { return ask(prompt); });
    const auto entry = static_cast<Menu::Entry>(number);
    if (entry == Menu::Entry::Watch) {
        if (const auto game = menu.choose_to_watch(session_.call<message::Games>(request::List{}).games)) watch(*game);
    } else if (const auto choice = menu.choose_game(entry, options_.choice)) {
        seek(session_, *choice, true);
    }
}

int Console::choose_entry(std::vector<Shortcut>& shortcuts) {
    int shown = 0;
    const auto show_shortcuts = [&] {
        for (auto& shortcut : current_shortcuts(session_)) {
            const auto same = std::ranges::find(shortcuts, shortcut.text, &Shortcut::text);
            // The same words may by now stand for a newer invitation.
            (same == shortcuts.end() ? shortcuts.emplace_back() : *same) = std::move(shortcut);
        }
        for (; shown < std::ssize(shortcuts); ++shown) {
            terminal_.print(fmt::format("{:>3}  {}", last_fixed_entry + 1 + shown, shortcuts[shown].text));
        }
    };
    terminal_.say(phrase::main_menu);
    show_shortcuts();
    if (const auto& game = session_.game(); game && game->view().game().you && !game->view().game().tournament) {
        terminal_.say(phrase::rematch_entry, game->view().name(other(*game->view().game().you)));
    }
    while (true) {
        const auto number = parse_number(ask(tr(phrase::choose), show_shortcuts));
        if (number >= 0 && number <= last_fixed_entry + shown) return *number;
        terminal_.say(phrase::number_wanted, 0, last_fixed_entry + shown);
    }
}

void Console::follow(const Shortcut& shortcut) {
    if (const auto* subject = std::get_if<Unfinished>(&shortcut.target)) return return_to(*subject);
    if (const auto* play = std::get_if<request::Play>(&shortcut.target)) return seek(session_, *play, true);
    for (auto& file : ResumeFile::claim_all(session_.server())) {
        if (file.saved_game() == std::get<SavedGame>(shortcut.target)) successor_ = std::move(file);
    }
    if (!successor_) terminal_.say(phrase::nothing_to_resume);
}

std::string Console::ask(const std::string& prompt, const std::function<void()>& on_message) {
    auto& game = session_.game();
    while (!session_.playing()) {
        const auto event = session_.next(prompt, !game || !game->expects_answer());
        if (on_message && std::holds_alternative<Received>(event) && !session_.playing()) on_message();
        const auto input = input_of(event);
        if (!input) continue;
        if (is(*input, Command::Quit)) session_.quit();
        if (is(*input, Command::Cancel)) break;
        if (is(*input, Command::No) && !(game && game->has_offer_to_answer()) && decline_challenge()) break;
        if (is(*input, Command::Help)) {
            terminal_.say(phrase::menu_help);
        } else if (is(*input, Command::Resign)) {
            terminal_.say(phrase::no_game);
        } else if (game && (std::holds_alternative<Command>(*input) || std::holds_alternative<Chat>(*input))) {
            game->execute(*input);
        } else {
            return std::get<Typed>(event).line;
        }
    }
    throw LeaveMenu{};
}

/// Declines the newest, and returns whether there was one.
bool Console::decline_challenge() {
    std::optional<message::Invitation> newest;
    for (const auto& [room, invitation] : session_.overview().invitations()) {
        if (invitation.from.id == session_.me().id) continue;
        if (!newest || invitation.expires_at > newest->expires_at) newest = invitation;
    }
    if (!newest) return false;
    session_.call<message::Invitation>(request::Withdraw{newest->room});
    terminal_.say(phrase::you_declined_challenge, name_of(newest->from));
    return true;
}

}  // namespace inarow::console
