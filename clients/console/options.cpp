#include "clients/console/options.hpp"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include <CLI/CLI.hpp>

#include "clients/connection/clock_flag.hpp"
#include "clients/connection/tournament_link.hpp"
#include "clients/console/exit.hpp"
#include "clients/console/input.hpp"
#include "clients/console/language.hpp"
#include "protocol/text.hpp"
#include "protocol/words.hpp"

namespace inarow::console {
namespace {

/// `read` throws std::invalid_argument to refuse the value.
template <class Value, class Read>
CLI::Option* add_value(CLI::App& app, const std::string& flag, const std::string& placeholder, Value& value, Read read,
                       const std::string& help) {
    const auto store = [flag, read, &value](const std::string& text) {
        try {
            value = read(text);
        } catch (const std::invalid_argument& error) {
            throw CLI::ValidationError(flag, error.what());
        }
    };
    auto* option = app.add_option_function<std::string>(flag, store, help)->option_text(placeholder);
    return option->get_positional() ? option : option->take_last();
}

template <class Word>
Word read_word(const std::string& text) {
    if (const auto word = parse_word<Word>(fold_typed(text))) return *word;
    throw std::invalid_argument("'" + text + "' is not one of " + word_choices<Word>());
}

int read_length(const std::string& text) {
    const auto length = parse_number(text);
    if (length >= 3 && length <= max_board_side) return *length;
    throw std::invalid_argument("'" + text + "' is not a number from 3 to " + std::to_string(max_board_side));
}

GameId read_game_id(const std::string& text) {
    if (const auto id = parse_game_id(fold_typed(text))) return *id;
    throw std::invalid_argument("'" + text + "' is not a game's id, which is ten letters and digits");
}

Language read_language(const std::string& text) {
    const auto tag = fold_typed(text);
    const auto language = tag.substr(0, tag.find_first_of("-_"));
    if (language != "en" && language != "zh") throw std::invalid_argument("'" + text + "' is not one of en, zh");
    return language == "zh" ? Language::Chinese : Language::English;
}

bool read_rows_from_bottom(const std::string& text) {
    const auto word = fold_typed(text);
    if (word != "top" && word != "bottom") throw std::invalid_argument("'" + text + "' is not one of top, bottom");
    return word == "bottom";
}

std::string read_name(const std::string& text) {
    if (text.size() > 256 || !is_printable(text)) {
        throw std::invalid_argument("a name is 1 to 32 characters of UTF-8, and none may be a control character");
    }
    return text;
}

std::string read_room(const std::string& text) {
    if (auto room = parse_room(text)) return *room;
    throw std::invalid_argument("a room is 1 to 32 letters, digits, '-' and '_'");
}

AccountCommand read_account_command(const std::string& text) {
    const auto word = fold_typed(text);
    if (word == "login") return AccountCommand::Login;
    if (word == "logout") return AccountCommand::Logout;
    if (word == "register") return AccountCommand::Register;
    throw std::invalid_argument("'" + text + "' is not one of login, logout, register");
}

std::string read_file_name(const std::string& text) {
    std::error_code error;
    if (!std::filesystem::exists(text, error)) throw std::invalid_argument("there is no file '" + text + "'");
    return std::filesystem::absolute(text).string();
}

void check(const Options& options) {
    const GameChoice& choice = options.choice;
    const bool reads_record = options.replay || options.review;
    if (!options.encoding.empty() && !reads_record) throw CLI::ValidationError("--encoding needs --replay or --review");
    const bool names_game = reads_record || options.tournament || options.watch || options.resume;
    if (options.account_command) {
        if (options.handle && options.account_command == AccountCommand::Logout) {
            throw CLI::ValidationError("logout takes no handle");
        }
        if (choice.is_complete() || names_game) {
            throw CLI::ValidationError("login, logout and register start no game: run them on their own first");
        }
        return;
    }
    if (options.tournament && (choice.variant || choice.size || choice.k || choice.clock || choice.opponent ||
                               choice.level || choice.side || choice.rated || choice.opening_rule)) {
        throw CLI::ValidationError("--tournament takes no settings and no opponent: its organizer has chosen them");
    }
    if (names_game) return;
    if ((choice.room || choice.challenge) && choice.opponent.value_or(Opponent::Friend) != Opponent::Friend) {
        throw CLI::ValidationError(std::string(choice.room ? "--room" : "--challenge") +
                                   " is for playing a friend, so --vs cannot be anything else");
    }
    if (choice.rated && !choice.clock) throw CLI::ValidationError("--rated needs a --clock, such as 5+3");
    if (choice.rated && choice.opponent == Opponent::Bot) throw CLI::ValidationError("--rated cannot go with --vs bot");
    if (const auto mistake = choice.find_mistake(); mistake && choice.is_complete())
        throw CLI::ValidationError(*mistake);
    if (!choice.is_complete() && !choice.opponent) return;
    const auto play = choice.to_request();
    if (choice.side != play.side) throw CLI::ValidationError("--side needs --vs bot, --vs friend or --room");
    if (choice.level && (play.opponent == Opponent::Human || play.opponent == Opponent::Friend)) {
        throw CLI::ValidationError("--level needs --vs bot or --vs anyone");
    }
}

}  // namespace

std::optional<std::string> parse_room(std::string_view text) {
    auto room = fold_typed(text);
    if (!is_ascii_word(room) || room.empty() || room.size() > 32) return std::nullopt;
    return room;
}

std::string typed_handle(std::string_view text) {
    const auto handle = fold_width(text);
    return handle.substr(handle.starts_with('@') ? 1 : 0);
}

std::string command_line(std::string_view words, const connection::ServerAddress& server) {
    const char* command = std::getenv("INAROW_COMMAND");
    const auto flag = server == connection::ServerAddress{} ? "" : " --server " + to_string(server);
    return fmt::format("{} {}{}", command && *command ? printable(command) : "inarow", words, flag);
}

Rules GameChoice::rules() const {
    Rules rules = default_rules(variant.value_or(Variant::TicTacToe));
    if (size) rules.rows = rules.cols = *size;
    if (k) rules.k = *k;
    return rules;
}

Settings GameChoice::settings() const {
    return {.rules = rules(), .clock = clock, .rated = rated, .opening_rule = opening_rule.value_or(OpeningRule::None)};
}

std::optional<std::string> GameChoice::find_mistake() const {
    const auto flag = [](std::string_view field) -> std::string_view {
        if (field == "opening_rule") return "opening-rule";
        return field == "rows" || field == "cols" ? "size" : field;
    };
    if (const auto problem = find_problem(rules()))
        return fmt::format("--{}: {}", flag(problem->field), problem->message);
    if (const auto conflict = settings().find_conflict())
        return fmt::format("--{} {}", flag(conflict->field), conflict->complaint);
    return std::nullopt;
}

request::Play GameChoice::to_request() const {
    request::Play play{.opponent = opponent.value_or(room || challenge ? Opponent::Friend : Opponent::Anyone),
                       .room = room};
    if (!room || variant || size || k || clock || opening_rule) play.settings = settings();
    if (play.opponent == Opponent::Anyone || play.opponent == Opponent::Bot) play.level = level.value_or(Level::Random);
    if (play.opponent == Opponent::Friend || play.opponent == Opponent::Bot) play.side = side;
    return play;
}

Options read_options(int argc, const char* const* argv) {
    Options options;
    GameChoice& choice = options.choice;
    std::optional<connection::TournamentLink> link;
    Language language = language_of_environment();

    CLI::App app(
        "Play tic-tac-toe or gomoku on an inarow server.\nWithout --variant, --room or --challenge it shows a menu.",
        "inarow");
    app.set_version_flag("--version", "inarow " INAROW_VERSION);
    add_value(app, "command", "login|logout|register", options.account_command, read_account_command,
              "Sign in to an account, sign out, or make one");
    add_value(app, "handle", "HANDLE", options.handle, typed_handle, "The account's; it is asked for if missing");
    add_value(app, "--server", "URL", options.server, connection::parse_address,
              "host, host:port or a URL (default: INAROW_SERVER, or " + to_string(connection::ServerAddress{}) + ")")
        ->envname("INAROW_SERVER");
    add_value(app, "--ca-file", "FILE", options.ca_file, read_file_name, "For wss://, trust this CA, not the system's");
    add_value(app, "--name", "N", options.name, read_name, "What other players see");
    add_value(app, "--variant", "V", choice.variant, read_word<Variant>, word_choices<Variant>());
    add_value(app, "--vs", "WHOM", choice.opponent, read_word<Opponent>, word_choices<Opponent>());
    auto* room = add_value(app, "--room", "R", choice.room, read_room, "Play the friend who names the same room");
    auto* challenge =
        add_value(app, "--challenge", "HANDLE", choice.challenge, typed_handle, "Invite the player with this handle")
            ->excludes(room);
    add_value(app, "--level", "L", choice.level, read_word<Level>, "The computer's: " + word_choices<Level>());
    add_value(app, "--side", "x|o", choice.side, read_word<Side>, "Against the computer or a friend; x moves first");
    add_value(app, "--size", "N", choice.size, read_length, "Rows and columns, 3 to 26");
    add_value(app, "--k", "K", choice.k, read_length, "How many in a row win");
    add_value(app, "--clock", "M+S", choice.clock, connection::parse_clock, "Minutes each, plus seconds a move: 5+2");
    add_value(app, "--opening-rule", "R", choice.opening_rule, read_word<OpeningRule>,
              "For a fair start: " + word_choices<OpeningRule>());
    app.add_flag("--rated", choice.rated, "Play for rating points; needs an account and a clock");
    add_value(app, "--rows-from", "top|bottom", options.display.rows_from_bottom, read_rows_from_bottom,
              "Where row 1 is (default: top)");
    app.add_flag("--move-numbers", options.display.move_numbers, "Number the stones");
    add_value(app, "--lang", "en|zh", language, read_language, "English or Chinese (default: the locale's)");
    auto* resume = app.add_flag("--resume", options.resume, "Return to the game that a closed console left");
    auto* watch = add_value(app, "--watch", "ID", options.watch, read_game_id, "Watch a game");
    auto* replay = app.add_option("--replay", options.replay, "Step through a game's record, or a game on the server")
                       ->option_text("FILE|ID")
                       ->excludes(resume, watch, room, challenge);
    auto* review =
        app.add_option("--review", options.review, "Show the moves that mattered in one, and what was better")
            ->option_text("FILE|ID")
            ->excludes(replay, resume, watch, room, challenge);
    app.add_option("--encoding", options.encoding, "A record's character set, if not UTF-8: gbk, shift_jis, ...")
        ->option_text("NAME");
    add_value(app, "--tournament", "ID|LINK", link, connection::parse_tournament_link,
              "Enter a tournament, and play each game as it comes")
        ->excludes(review, replay, resume, watch, room, challenge);
    watch->excludes(resume, room, challenge);
    app.footer("INAROW_TOKEN, if set, signs you in.");
    try {
        app.parse(argc, argv);
        if (link) options.tournament = link->id;
        if (link && !options.server) options.server = link->server;
        check(options);
    } catch (const CLI::Success& request) {
        throw Exit{.status = app.exit(request)};
    } catch (const CLI::ParseError& error) {
        throw Exit{usage_status, "inarow: " + printable(error.what())};
    }
    set_language(language);
    return options;
}

}  // namespace inarow::console
