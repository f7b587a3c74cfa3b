#include "clients/console/language.hpp"

#include <array>
#include <cstdlib>

#include "clients/connection/clock_flag.hpp"
#include "clients/console/phrases.hpp"
#include "protocol/text.hpp"

namespace inarow::console {
namespace {

Language chosen_language = Language::English;

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

bool could_mislead(std::string_view name) {
    constexpr std::string_view small_at_sign = "\ufe6b";
    return fold_width(name).find_first_of("@(") != std::string::npos || name.find(small_at_sign) != std::string::npos;
}

}  // namespace

Language language_of_environment() {
    std::string_view locale;
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        if (locale.empty()) locale = environment(name);
    }
    const bool translated = !locale.empty() && locale != "C" && locale != "POSIX";
    if (translated && !environment("LANGUAGE").empty()) locale = environment("LANGUAGE");
    return locale.starts_with("zh") ? Language::Chinese : Language::English;
}

void set_language(Language language) {
    chosen_language = language;
}

std::string_view in_language(const Phrase& phrase) {
    return chosen_language == Language::Chinese ? phrase.chinese : phrase.english;
}

std::string name_of(Variant variant) {
    return tr(phrase::variants.at(static_cast<std::size_t>(variant)));
}

std::string name_of(Level level) {
    return tr(phrase::levels.at(static_cast<std::size_t>(level)));
}

std::string name_of(Foul foul) {
    return tr(phrase::fouls.at(static_cast<std::size_t>(foul)));
}

std::string name_of(const message::Person& person) {
    if (person.bot) return tr(phrase::computer, name_of(*person.bot));
    if (person.handle) return "@" + printable(*person.handle);
    const auto name = printable(person.name);
    return could_mislead(name) ? tr(phrase::guest, '"' + name + '"') : name;
}

std::string name_of(const message::Player& player) {
    return name_of(message::Person{player.id, player.name, player.handle, player.bot});
}

std::string introduce(const BySide<message::Player>& players, Side side) {
    const auto& player = players[side];
    auto text = name_of(player);
    if (player.handle) {
        if (player.name != *player.handle) text += fmt::format(" \"{}\"", printable(player.name));
    } else if (players[other(side)].handle && !player.bot && !could_mislead(player.name)) {
        text = tr(phrase::guest, text);
    }
    return player.rating ? fmt::format("{} ({})", text, *player.rating) : text;
}

std::string describe(const Rules& rules) {
    const bool exact = rules.variant == Variant::Standard || rules.variant == Variant::Caro;
    return tr(exact ? phrase::exact_rules : phrase::rules, name_of(rules.variant), rules.rows, rules.cols, rules.k);
}

std::string describe(const Settings& settings) {
    auto text = describe(settings.rules);
    if (settings.opening_rule != OpeningRule::None) {
        text = tr(phrase::with_opening_rule, text,
                  tr(phrase::opening_rules.at(static_cast<std::size_t>(settings.opening_rule))));
    }
    if (settings.clock) text = tr(phrase::timed, text, connection::format_clock(*settings.clock));
    if (!settings.opening.empty()) text = tr(phrase::with_opening, text);
    return settings.rated ? tr(phrase::rated, text) : text;
}

std::string describe(const message::Game& game) {
    Settings settings{.rules = game.rules, .rated = game.rated, .opening_rule = game.opening_rule};
    if (game.clock) settings.clock = game.clock->control;
    return describe(settings);
}

std::string describe(Reason reason, const std::string& loser) {
    return tr(phrase::reasons.at(static_cast<std::size_t>(reason)), loser);
}

std::string describe(const message::Error& error) {
    switch (error.code) {
        case ErrorCode::NotYourTurn:
            return tr(phrase::not_your_turn);
        case ErrorCode::StaleMove:
            return tr(phrase::stale_move);
        case ErrorCode::GameOver:
            return tr(phrase::game_over);
        case ErrorCode::GameNotOver:
            return tr(phrase::not_over_yet);
        case ErrorCode::NoSuchTournament:
            return tr(phrase::no_such_tournament);
        case ErrorCode::NoSuchGame:
            return tr(phrase::no_such_game);
        case ErrorCode::NoSuchOffer:
            return tr(phrase::no_offer);
        case ErrorCode::SettingsDiffer:
            return tr(phrase::settings_differ);
        case ErrorCode::CannotAbort:
            return tr(phrase::cannot_abort);
        case ErrorCode::NoSuchPlayer:
            return tr(phrase::no_such_player);
        case ErrorCode::NoSuchRoom:
            return tr(phrase::room_closed);
        default:
            return tr(phrase::refused, printable(error.message));
    }
}

}  // namespace inarow::console
