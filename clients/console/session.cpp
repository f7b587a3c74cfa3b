#include "clients/console/session.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "clients/console/options.hpp"
#include "clients/console/phrases.hpp"
#include "protocol/text.hpp"

namespace inarow::console {
namespace {

constexpr std::chrono::seconds reply_timeout{10};
constexpr std::chrono::seconds busy_timeout{30};

}  // namespace

std::optional<Input> input_of(const Event& event) {
    const auto* typed = std::get_if<Typed>(&event);
    return typed ? std::optional(parse_input(typed->line)) : std::nullopt;
}

Session::Session(connection::EventLoop& loop, Terminal& terminal, const connection::ClientOptions& options,
                 std::optional<ResumeFile>&& to_resume, bool uses_menu)
    : terminal_(terminal),
      events_(loop, terminal, options),
      resume_file_(std::move(to_resume)),
      uses_menu_(uses_menu) {}

void Session::await_welcome() {
    handle(std::get<Received>(events_.next()), {});
}

Event Session::next(const std::string& prompt, bool wanted, const Awaited& awaited) {
    const bool read = terminal_.interactive() || (wanted && events_.all_answered());
    auto event = events_.next(read ? std::optional(prompt) : std::nullopt, game_ ? game_->view().tick() : std::nullopt);
    if (const auto* received = std::get_if<Received>(&event)) handle(*received, awaited);
    return event;
}

Message Session::ask(const Request& request) {
    events_.send(request);
    while (true) {
        // Lines typed ahead are left for what follows the reply. Only while it cannot come is `quit` looked for.
        const bool read = terminal_.interactive() && !events_.client().online();
        auto event =
            events_.next(read ? std::optional<std::string>("") : std::nullopt, now() + std::chrono::seconds(1));
        if (const auto input = input_of(event); input && is(*input, Command::Quit)) quit();
        auto* received = std::get_if<Received>(&event);
        if (!received) continue;
        handle(*received, {});
        if (received->answers == request) return std::move(received->message);
    }
}

Message Session::ask_patiently(const Request& request) {
    const auto limit = now() + busy_timeout;
    while (true) {
        auto reply = ask(request);
        const auto* error = std::get_if<message::Error>(&reply);
        if (!error || (error->code != ErrorCode::Unavailable && error->code != ErrorCode::RateLimited)) return reply;
        const auto again = now() + error->retry_after.value_or(std::chrono::seconds(1));
        if (again > limit) return reply;
        while (now() < again) {
            const auto event = events_.next(std::nullopt, again);
            if (const auto* received = std::get_if<Received>(&event)) handle(*received, {});
        }
    }
}

void Session::await_replies(const Awaited& awaited) {
    const auto limit = now() + reply_timeout;
    while (!events_.all_answered() && now() < limit) {
        const auto event = events_.next(std::nullopt, limit);
        if (const auto* received = std::get_if<Received>(&event)) handle(*received, awaited);
    }
}

Refusal Session::refusal(const Message& reply) const {
    const auto* error = std::get_if<message::Error>(&reply);
    if (!error) return {.message = tr(phrase::unexpected_reply)};
    constexpr std::array mistakes{ErrorCode::BadRequest, ErrorCode::SettingsDiffer, ErrorCode::NoSuchGame,
                                  ErrorCode::NoSuchPlayer, ErrorCode::NoSuchTournament};
    Refusal refusal{std::ranges::count(mistakes, error->code) > 0 ? usage_status : failure_status, describe(*error)};
    if (error->code == ErrorCode::NotRegistered && !me().handle) {
        refusal.message += "\n" + tr(phrase::login_hint, command_line("login", server())) + "\n" +
                           tr(phrase::register_hint, command_line("register", server()));
    }
    return refusal;
}

void Session::handle(const Received& received, const Awaited& awaited) {
    const bool is_news = overview_.update(received.message);
    const auto* game = received.as<message::Game>();
    const auto* offer = received.as<message::Offer>();
    const auto* invitation = received.as<message::Invitation>();
    if (received.as<message::Welcome>() && follows_lobby_) events_.send(request::Lobby{true});

    if (game && game->game == returning_to_ && !playing()) {
        enter_game(*game);
    } else if (game && is_news && !shows(game->game)) {
        handle_new_game(*game, received, awaited);
    } else if (offer && !shows(offer->game)) {
        if (offer->state == OfferState::Open && !signed_in()) events_.send(request::Decline{offer->game, offer->what});
    } else if (invitation) {
        if (is_news && !received.answers && invitation->from.id != me().id && (!uses_menu_ || playing())) {
            terminal_.say(phrase::challenged, name_of(invitation->from), describe(invitation->settings),
                          printable(invitation->room));
        }
    } else if (game_) {
        game_->handle(received);
        if (!playing()) forget();
    }
}

void Session::handle_new_game(const message::Game& game, const Received& received, const Awaited& awaited) {
    if (tournament_ && game.tournament == tournament_) return;
    // A guest's second game can only be a rematch that was accepted just as they left for the menu.
    if (!signed_in()) return playing() ? events_.send(request::Resign{game.game}) : enter_game(game);
    const bool asked_for =
        received.answer_to<request::Play>() || (game_ && game_->is_rematch(game)) || (awaited && awaited(game));
    if (asked_for && !playing()) return enter_game(game);
    if (!uses_menu_ || playing()) terminal_.say(phrase::began_elsewhere, name_of(game.players[other(*game.you)]));
}

void Session::enter_game(const message::Game& game) {
    returning_to_.reset();
    if (std::exchange(follows_lobby_, false)) events_.send(request::Lobby{false});
    game.result ? forget() : remember(game.game);
    game_.emplace(terminal_, events_, game);
}

void Session::return_to(GameId game) {
    returning_to_ = game;
    // Right after a welcome its state is on its way unasked.
    if (std::ranges::count(events_.welcome().games, game) > 0 && !overview_.knows_state_of(game)) {
        while (returning_to_) next("", false);
        return;
    }
    const auto reply = ask(request::Watch{game});
    if (!std::exchange(returning_to_, std::nullopt)) return;
    forget();
    throw refusal(reply);
}

void Session::show(message::Game game) {
    game.you.reset();
    game_.emplace(terminal_, events_, std::move(game));
}

void Session::play() {
    if (!playing()) return;
    while (playing()) {
        const auto prompt = game_->view().prompt(events_.client().online());
        const auto input = input_of(next(prompt, game_->view().my_turn() && !game_->expects_answer()));
        if (!input) continue;
        if (is(*input, Command::Quit)) quit();
        game_->execute(*input);
    }
    // Scripts read the result as the last line, and a very short game has little to show.
    constexpr std::size_t worth_reviewing = 10;
    const auto& game = game_->view().game();
    if (terminal_.live() && game.moves.size() >= worth_reviewing) {
        terminal_.print_verbatim(tr(phrase::review_hint, command_line("--review " + to_string(game.game), server())));
    }
}

void Session::leave_game() {
    if (game_) game_->leave();
    game_.reset();
}

void Session::follow_lobby() {
    // An older server refuses this, and its lobby then stays empty.
    if (!std::exchange(follows_lobby_, true)) events_.send(request::Lobby{true});
}

void Session::end_tournament() {
    tournament_.reset();
    forget();
}

void Session::leave_tournament() {
    events_.send(request::Leave{*tournament_});
    for (const auto limit = now() + reply_timeout; now() < limit;) {
        const auto event = events_.next(std::nullopt, limit);
        const auto* received = std::get_if<Received>(&event);
        if (!received) continue;
        handle(*received, {});
        if (!received->answer_to<request::Leave>()) continue;
        if (!received->as<message::Tournament>()) return terminal_.print(refusal(received->message).message);
        terminal_.say(phrase::left_tournament);
        terminal_.print_verbatim(tr(phrase::enter_again_hint, tournament_command()));
        tournament_.reset();
        // A guest can come back as the same entrant only by the saved token, so that stays on disk.
        return signed_in() ? forget() : resume_file_.reset();
    }
}

std::string Session::tournament_command() const {
    return command_line("--tournament " + to_string(*tournament_), server());
}

void Session::remember(const Unfinished& subject) {
    if (tournament_ && subject != Unfinished(*tournament_)) return;
    if (resume_file_ && resume_file_->saved_game().subject == subject) return;
    try {
        auto saved = ResumeFile::save(
            {server(), events_.options().ca_file, events_.welcome().token, subject, uses_menu_, signed_in()});
        if (resume_file_) resume_file_->remove();
        resume_file_ = std::move(saved);
        // A closed console may have left a file for the same game, which this one has taken over.
        for (auto& file : ResumeFile::claim_all(server())) {
            const auto& left = file.saved_game();
            if (left.subject == subject && left.token == events_.welcome().token) file.remove();
        }
    } catch (const std::system_error& error) {
        terminal_.say(phrase::cannot_save, printable(error.what()));
    }
}

void Session::forget() {
    if (tournament_) return;
    if (resume_file_) resume_file_->remove();
    resume_file_.reset();
}

void Session::quit() {
    // Leaving comes first, or the resignation could bring on the next game.
    if (tournament_) leave_tournament();
    if (playing()) {
        events_.send(request::Resign{game_->view().game().game});
        await_replies();
        if (playing()) terminal_.say(phrase::could_not_resign);
    }
    throw Exit{};
}

void Session::end(int status) {
    if (events_.token_unknown()) end_tournament();
    const bool invited = resume_file_ && std::holds_alternative<std::string>(resume_file_->saved_game().subject);
    if (tournament_ && resume_file_) {
        terminal_.print_verbatim(tr(phrase::tournament_hint, tournament_command()));
    } else if (resume_file_ && (playing() || invited)) {
        terminal_.print_verbatim(
            tr(playing() ? phrase::resume_hint : phrase::invitation_hint, command_line("--resume", server())));
    }
    if (status == 0) events_.close();
}

}  // namespace inarow::console
