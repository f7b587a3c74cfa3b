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
constexpr std::chrono::seconds settle_within{10};

/// Thrown to leave the menu's questions: the player typed `back`, or a rematch has begun.
struct LeaveMenu {};

/// A refusal that ends what the player asked for. The menu survives it.
struct Refusal {
    message::Error error;
};

Exit exit_for(const message::Error& error) {
    const bool mistake = error.code == ErrorCode::BadRequest || error.code == ErrorCode::SettingsDiffer ||
                         error.code == ErrorCode::NoSuchGame;
    return {mistake ? mistake_status : failure_status, describe(error)};
}

ClientOptions connection_for(const Options& options, const std::optional<SeatFile>& to_resume) {
    ClientOptions connection{.ca_file = options.ca_file, .name = options.name, .patience = reconnect_for};
    connection.servers.push_back(to_resume ? to_resume->seat().server : options.server.value_or(ServerAddress{}));
    if (to_resume) connection.token = to_resume->seat().token;
    if (to_resume && options.ca_file.empty()) connection.ca_file = to_resume->seat().ca_file;
    return connection;
}

std::optional<Input> input_of(const Event& event) {
    const auto* typed = std::get_if<Typed>(&event);
    return typed ? std::optional(parse_input(typed->line)) : std::nullopt;
}

}  // namespace

Console::Console(EventLoop& loop, Terminal& terminal, Options options, std::optional<SeatFile> to_resume)
    : terminal_(terminal),
      options_(std::move(options)),
      seat_(std::move(to_resume)),
      connection_(connection_for(options_, seat_)),
      link_(loop, terminal, connection_),
      uses_menu_(seat_ ? seat_->seat().from_menu : !options_.wish.variant && !options_.wish.room && !options_.watch) {}

void Console::run() {
    try {
        visit();
        link_.close();
    } catch (const Refusal& refusal) {
        throw exit_for(refusal.error);
    } catch (const Exit& exit) {
        if (link_.forgotten()) forget_seat();
        if (seat_ && playing()) terminal_.say(phrase::resume_hint);
        if (exit.status == 0) link_.close();
        throw;
    }
}

message::Game Console::fetch(GameId game) {
    try {
        auto state = call<message::Game>(request::Watch{game});
        link_.close();
        return state;
    } catch (const Refusal& refusal) {
        throw exit_for(refusal.error);
    }
}

void Console::visit() {
    link_.next();  // the welcome
    if (options_.watch) return watch(*options_.watch);
    if (seat_) {
        resume();
    } else if (!uses_menu_) {
        seek(options_.wish.to_request(), false);
    }
    play();
    if (uses_menu_) show_menu_until_exit();
}

void Console::resume() {
    if (!link_.welcome().games.empty()) {
        while (!table_) next("", false);
        return;
    }
    const GameId ended = seat_->seat().game;
    forget_seat();
    table_.emplace(terminal_, link_, call<message::Game>(request::Watch{ended}));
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
    const auto you = table_ ? table_->view().game().you : std::nullopt;
    const auto entry = menu.choose_entry(you ? std::optional(table_->view().name(other(*you))) : std::nullopt);
    if (entry == Menu::Entry::Exit) quit();
    if (table_) table_->leave();
    table_.reset();
    if (entry == Menu::Entry::Watch) {
        if (const auto game = menu.choose_to_watch(call<message::Games>(request::List{}).games)) watch(*game);
    } else if (const auto wish = menu.choose_game(entry, options_.wish)) {
        seek(wish->to_request(), true);
    }
}

std::string Console::ask(const std::string& prompt) {
    while (!playing()) {
        const auto event = next(prompt, !table_ || !table_->expects_answer());
        const auto input = input_of(event);
        if (!input) continue;
        if (is(*input, Command::Quit)) quit();
        if (is(*input, Command::Cancel)) break;
        if (is(*input, Command::Help)) {
            terminal_.say(phrase::menu_help);
        } else if (is(*input, Command::Resign)) {
            terminal_.say(phrase::no_game);
        } else if (table_ && (std::holds_alternative<Command>(*input) || std::holds_alternative<Chat>(*input))) {
            table_->obey(*input);
        } else {
            return std::get<Typed>(event).line;
        }
    }
    throw LeaveMenu{};
}

void Console::seek(const request::Play& play, bool take_any_settings) {
    link_.send(play);
    bool announced = false;
    while (!table_) {
        const auto event = next("", false);
        if (const auto input = input_of(event)) {
            if (is(*input, Command::Quit) || is(*input, Command::Cancel) || is(*input, Command::Resign)) {
                link_.send(request::Cancel{});
                if (link_.client().online()) settle();
                if (is(*input, Command::Quit)) quit();
                return;
            }
            if (!std::holds_alternative<Blank>(*input)) terminal_.say(phrase::waiting_help);
        }
        const auto* heard = std::get_if<Heard>(&event);
        if (!heard) continue;
        if (const auto* waiting = std::get_if<message::Waiting>(&heard->message)) {
            if (!std::exchange(announced, true)) announce(*waiting, play);
        } else if (const auto* error = std::get_if<message::Error>(&heard->message)) {
            if (heard->answer_to<request::Decline>() || heard->answer_to<request::Cancel>()) continue;
            if (error->code != ErrorCode::SettingsDiffer || !take_any_settings) throw Refusal{*error};
            link_.send(request::Join{*play.room});
        }
    }
}

void Console::announce(const message::Waiting& waiting, const request::Play& play) {
    const auto rules = describe(play.settings.value_or(Settings{}).rules);
    if (waiting.room) {
        const auto& server = connection_.servers.front();
        const auto flag = server == ServerAddress{} ? "" : " --server " + to_string(server);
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
        const auto& view = table_->view();
        const auto input =
            input_of(next(view.prompt(link_.client().online()), view.my_turn() && !table_->expects_answer()));
        if (!input) continue;
        if (is(*input, Command::Quit)) quit();
        table_->obey(*input);
    }
}

void Console::watch(GameId game) {
    auto state = call<message::Game>(request::Watch{game});
    if (playing()) return link_.send(request::Unwatch{game});
    table_.emplace(terminal_, link_, std::move(state));
    if (at_table() && terminal_.interactive()) terminal_.say(phrase::watching_help);
    while (at_table() && !playing()) {
        const auto input = input_of(next(table_->view().prompt(link_.client().online()), false));
        if (!input || std::holds_alternative<Blank>(*input)) continue;
        if (is(*input, Command::Quit)) quit();
        if (is(*input, Command::Cancel)) break;
        is(*input, Command::Board) ? table_->view().draw() : terminal_.say(phrase::watching_help);
    }
    if (at_table()) link_.send(request::Unwatch{game});
    if (!playing()) table_.reset();
}

void Console::quit() {
    if (playing()) {
        link_.send(request::Resign{table_->view().game().game});
        settle();
        if (playing()) terminal_.say(phrase::could_not_resign);
    }
    throw Exit{};
}

Event Console::next(const std::string& prompt, bool wanted) {
    const bool read = terminal_.interactive() || (wanted && link_.settled());
    auto event = link_.next(read ? std::optional(prompt) : std::nullopt, table_ ? table_->view().tick() : std::nullopt);
    if (const auto* heard = std::get_if<Heard>(&event)) hear(*heard);
    return event;
}

void Console::hear(const Heard& heard) {
    const auto is_elsewhere = [&](GameId game) { return !table_ || table_->view().game().game != game; };
    const auto* game = std::get_if<message::Game>(&heard.message);
    const auto* offer = std::get_if<message::Offer>(&heard.message);
    if (game && game->you && !game->result && is_elsewhere(game->game)) {
        // A second game can only be a rematch that crossed with leaving its table.
        playing() ? link_.send(request::Resign{game->game}) : sit_down(*game);
    } else if (offer && offer->state == OfferState::Open && is_elsewhere(offer->game)) {
        link_.send(request::Decline{offer->game, offer->what});
    } else if (table_) {
        table_->hear(heard);
        if (!playing()) forget_seat();
    }
}

void Console::sit_down(const message::Game& game) {
    try {
        if (!seat_) {
            seat_ = SeatFile::save(
                {connection_.servers.front(), connection_.ca_file, link_.welcome().token, game.game, uses_menu_});
        }
    } catch (const std::system_error& error) {
        terminal_.say(phrase::cannot_save, printable(error.what()));
    }
    table_.emplace(terminal_, link_, game);
}

template <class Reply>
Reply Console::call(const Request& request) {
    link_.send(request);
    while (true) {
        const auto event = next("", false);
        if (const auto input = input_of(event); input && is(*input, Command::Quit)) quit();
        const auto* heard = std::get_if<Heard>(&event);
        if (!heard || heard->answers != request) continue;
        if (const auto* reply = std::get_if<Reply>(&heard->message)) return *reply;
        if (const auto* error = std::get_if<message::Error>(&heard->message)) throw Refusal{*error};
    }
}

void Console::settle() {
    const auto limit = now() + settle_within;
    while (!link_.settled() && now() < limit) {
        const auto event = link_.next(std::nullopt, limit);
        if (const auto* heard = std::get_if<Heard>(&event)) hear(*heard);
    }
}

void Console::forget_seat() {
    if (seat_) seat_->remove();
    seat_.reset();
}

}  // namespace inarow::console
