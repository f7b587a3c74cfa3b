#include "clients/console/console.hpp"

#include <system_error>
#include <utility>

#include "clients/console/exit.hpp"
#include "clients/console/menu.hpp"
#include "clients/console/phrases.hpp"
#include "protocol/text.hpp"

namespace inarow::console {
namespace {

constexpr std::chrono::minutes reconnect_for{10};
constexpr std::chrono::seconds reply_timeout{10};

/// Thrown to leave the menu's questions: the player typed `back`, or a rematch has begun.
struct LeaveMenu {};

/// A refusal that ends what the player asked for. The menu survives it.
struct Refusal {
    message::Error error;
};

Exit exit_for(const message::Error& error) {
    const bool mistake = error.code == ErrorCode::BadRequest || error.code == ErrorCode::SettingsDiffer ||
                         error.code == ErrorCode::NoSuchGame;
    return {mistake ? usage_status : failure_status, describe(error)};
}

connection::ClientOptions client_options_for(const Options& options, const std::optional<ResumeFile>& to_resume) {
    connection::ClientOptions client_options{
        .ca_file = options.ca_file, .name = options.name, .retry_for = reconnect_for};
    client_options.servers.push_back(to_resume ? to_resume->saved_game().server
                                               : options.server.value_or(connection::ServerAddress{}));
    if (to_resume) client_options.token = to_resume->saved_game().token;
    if (to_resume && options.ca_file.empty()) client_options.ca_file = to_resume->saved_game().ca_file;
    return client_options;
}

std::optional<Input> input_of(const Event& event) {
    const auto* typed = std::get_if<Typed>(&event);
    return typed ? std::optional(parse_input(typed->line)) : std::nullopt;
}

}  // namespace

Console::Console(connection::EventLoop& loop, Terminal& terminal, Options options, std::optional<ResumeFile> to_resume)
    : terminal_(terminal),
      options_(std::move(options)),
      resume_file_(std::move(to_resume)),
      client_options_(client_options_for(options_, resume_file_)),
      events_(loop, terminal, client_options_),
      uses_menu_(resume_file_ ? resume_file_->saved_game().from_menu
                              : !options_.choice.variant && !options_.choice.room && !options_.watch) {}

void Console::run() {
    try {
        run_session();
        events_.close();
    } catch (const Refusal& refusal) {
        throw exit_for(refusal.error);
    } catch (const Exit& exit) {
        if (events_.token_unknown()) remove_resume_file();
        if (resume_file_ && playing()) terminal_.say(phrase::resume_hint);
        if (exit.status == 0) events_.close();
        throw;
    }
}

message::Game Console::fetch(GameId game) {
    try {
        auto state = call<message::Game>(request::Watch{game});
        events_.close();
        return state;
    } catch (const Refusal& refusal) {
        throw exit_for(refusal.error);
    }
}

void Console::run_session() {
    events_.next();  // The first event is the welcome.
    if (options_.watch) return watch(*options_.watch);
    if (resume_file_) {
        resume();
    } else if (!uses_menu_) {
        seek(options_.choice.to_request(), false);
    }
    play();
    if (uses_menu_) show_menu_until_exit();
}

void Console::resume() {
    if (!events_.welcome().games.empty()) {
        while (!game_) next("", false);
        return;
    }
    const GameId ended = resume_file_->saved_game().game;
    remove_resume_file();
    game_.emplace(terminal_, events_, call<message::Game>(request::Watch{ended}));
}

void Console::show_menu_until_exit() {
    while (true) {
        try {
            act_on_menu();
        } catch (const Refusal& refusal) {
            terminal_.print(describe(refusal.error));
        } catch (const LeaveMenu&) {  // NOLINT(bugprone-empty-catch): getting here is all that it is for
        }
        play();
    }
}

void Console::act_on_menu() {
    Menu menu(terminal_, [this](const std::string& prompt) { return ask(prompt); });
    const auto you = game_ ? game_->view().game().you : std::nullopt;
    const auto entry = menu.choose_entry(you ? std::optional(game_->view().name(other(*you))) : std::nullopt);
    if (entry == Menu::Entry::Exit) quit();
    if (game_) game_->leave();
    game_.reset();
    if (entry == Menu::Entry::Watch) {
        if (const auto game = menu.choose_to_watch(call<message::Games>(request::List{}).games)) watch(*game);
    } else if (const auto choice = menu.choose_game(entry, options_.choice)) {
        seek(choice->to_request(), true);
    }
}

std::string Console::ask(const std::string& prompt) {
    while (!playing()) {
        const auto event = next(prompt, !game_ || !game_->expects_answer());
        const auto input = input_of(event);
        if (!input) continue;
        if (is(*input, Command::Quit)) quit();
        if (is(*input, Command::Cancel)) break;
        if (is(*input, Command::Help)) {
            terminal_.say(phrase::menu_help);
        } else if (is(*input, Command::Resign)) {
            terminal_.say(phrase::no_game);
        } else if (game_ && (std::holds_alternative<Command>(*input) || std::holds_alternative<Chat>(*input))) {
            game_->execute(*input);
        } else {
            return std::get<Typed>(event).line;
        }
    }
    throw LeaveMenu{};
}

void Console::seek(const request::Play& play, bool take_any_settings) {
    events_.send(play);
    bool announced = false;
    while (!game_) {
        const auto event = next("", false);
        if (const auto input = input_of(event)) {
            if (is(*input, Command::Quit) || is(*input, Command::Cancel) || is(*input, Command::Resign)) {
                events_.send(request::Cancel{});
                if (events_.client().online()) await_replies();
                if (is(*input, Command::Quit)) quit();
                return;
            }
            if (!std::holds_alternative<Blank>(*input)) terminal_.say(phrase::waiting_help);
        }
        const auto* received = std::get_if<Received>(&event);
        if (!received) continue;
        if (const auto* waiting = std::get_if<message::Waiting>(&received->message)) {
            if (!std::exchange(announced, true)) announce(*waiting, play);
        } else if (const auto* error = std::get_if<message::Error>(&received->message)) {
            if (received->answer_to<request::Decline>() || received->answer_to<request::Cancel>()) continue;
            if (error->code != ErrorCode::SettingsDiffer || !take_any_settings) throw Refusal{*error};
            events_.send(request::Join{*play.room});
        }
    }
}

void Console::announce(const message::Waiting& waiting, const request::Play& play) {
    const auto rules = describe(play.settings.value_or(Settings{}).rules);
    if (waiting.room) {
        const auto& server = client_options_.servers.front();
        const auto flag = server == connection::ServerAddress{} ? "" : " --server " + to_string(server);
        terminal_.say(phrase::waiting_for_friend, printable(*waiting.room), flag);
        if (waiting.link) terminal_.say(phrase::browser_link, printable(*waiting.link));
    } else if (waiting.bot_in) {
        terminal_.say(phrase::waiting_for_anyone, rules,
                      std::chrono::ceil<std::chrono::seconds>(*waiting.bot_in).count());
    } else {
        terminal_.say(phrase::waiting_for_person, rules);
    }
}

void Console::play() {
    while (playing()) {
        const auto& view = game_->view();
        const auto input =
            input_of(next(view.prompt(events_.client().online()), view.my_turn() && !game_->expects_answer()));
        if (!input) continue;
        if (is(*input, Command::Quit)) quit();
        game_->execute(*input);
    }
}

void Console::watch(GameId game) {
    auto state = call<message::Game>(request::Watch{game});
    if (playing()) return events_.send(request::Unwatch{game});
    game_.emplace(terminal_, events_, std::move(state));
    if (in_game() && terminal_.interactive()) terminal_.say(phrase::watching_help);
    while (in_game() && !playing()) {
        const auto input = input_of(next(game_->view().prompt(events_.client().online()), false));
        if (!input || std::holds_alternative<Blank>(*input)) continue;
        if (is(*input, Command::Quit)) quit();
        if (is(*input, Command::Cancel)) break;
        is(*input, Command::Board) ? game_->view().draw() : terminal_.say(phrase::watching_help);
    }
    if (in_game()) events_.send(request::Unwatch{game});
    if (!playing()) game_.reset();
}

void Console::quit() {
    if (playing()) {
        events_.send(request::Resign{game_->view().game().game});
        await_replies();
        if (playing()) terminal_.say(phrase::could_not_resign);
    }
    throw Exit{};
}

Event Console::next(const std::string& prompt, bool wanted) {
    const bool read = terminal_.interactive() || (wanted && events_.all_answered());
    auto event = events_.next(read ? std::optional(prompt) : std::nullopt, game_ ? game_->view().tick() : std::nullopt);
    if (const auto* received = std::get_if<Received>(&event)) handle(*received);
    return event;
}

void Console::handle(const Received& received) {
    const auto is_elsewhere = [&](GameId game) { return !game_ || game_->view().game().game != game; };
    const auto* game = std::get_if<message::Game>(&received.message);
    const auto* offer = std::get_if<message::Offer>(&received.message);
    if (game && game->you && !game->result && is_elsewhere(game->game)) {
        // A second game can only be a rematch that was accepted just as the player left for the menu.
        playing() ? events_.send(request::Resign{game->game}) : enter_game(*game);
    } else if (offer && offer->state == OfferState::Open && is_elsewhere(offer->game)) {
        events_.send(request::Decline{offer->game, offer->what});
    } else if (game_) {
        game_->handle(received);
        if (!playing()) remove_resume_file();
    }
}

void Console::enter_game(const message::Game& game) {
    try {
        if (!resume_file_) {
            resume_file_ = ResumeFile::save({client_options_.servers.front(), client_options_.ca_file,
                                             events_.welcome().token, game.game, uses_menu_});
        }
    } catch (const std::system_error& error) {
        terminal_.say(phrase::cannot_save, printable(error.what()));
    }
    game_.emplace(terminal_, events_, game);
}

template <class Reply>
Reply Console::call(const Request& request) {
    events_.send(request);
    while (true) {
        const auto event = next("", false);
        if (const auto input = input_of(event); input && is(*input, Command::Quit)) quit();
        const auto* received = std::get_if<Received>(&event);
        if (!received || received->answers != request) continue;
        if (const auto* reply = std::get_if<Reply>(&received->message)) return *reply;
        if (const auto* error = std::get_if<message::Error>(&received->message)) throw Refusal{*error};
    }
}

void Console::await_replies() {
    const auto limit = now() + reply_timeout;
    while (!events_.all_answered() && now() < limit) {
        const auto event = events_.next(std::nullopt, limit);
        if (const auto* received = std::get_if<Received>(&event)) handle(*received);
    }
}

void Console::remove_resume_file() {
    if (resume_file_) resume_file_->remove();
    resume_file_.reset();
}

}  // namespace inarow::console
