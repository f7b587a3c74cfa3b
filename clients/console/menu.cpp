#include "clients/console/menu.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "clients/connection/clock_flag.hpp"
#include "clients/console/input.hpp"
#include "clients/console/phrases.hpp"
#include "protocol/text.hpp"

namespace inarow::console {

std::optional<GameChoice> Menu::choose_game(Entry entry, GameChoice choice) {
    if (entry == Entry::Other) {
        ask_rules(choice);
        ask_clock(choice);
    } else {
        choice.variant = entry == Entry::Gomoku ? Variant::Gomoku : Variant::TicTacToe;
    }
    if (const auto mistake = choice.find_mistake()) {
        terminal_.say(phrase::does_not_fit, *mistake);
        return std::nullopt;
    }
    if (!choice.opponent) ask_opponent(choice);
    if (entry == Entry::Other) ask_level_and_side(choice);
    return choice;
}

std::optional<GameId> Menu::choose_to_watch(const std::vector<message::Summary>& games) {
    terminal_.print("");
    if (games.empty()) terminal_.say(phrase::no_public_games);
    int count = 0;
    for (const auto& game : games) {
        terminal_.say(phrase::listed_game, ++count, introduce(game.players, Side::X), introduce(game.players, Side::O),
                      describe(Settings{.rules = game.rules, .rated = game.rated, .opening_rule = game.opening_rule}),
                      game.ply.count);
    }
    while (true) {
        const auto line = fold_typed(ask_(tr(phrase::ask_game)));
        if (const auto id = parse_game_id(line)) return id;
        const auto number = parse_number(line);
        if (line.empty() || number == 0) return std::nullopt;
        if (number >= 1 && number <= count) return games[*number - 1].game;
        terminal_.say(phrase::no_such_game);
    }
}

int Menu::ask_number(const std::string& prompt, int least, int most, std::optional<int> fallback) {
    while (true) {
        const auto line = fold_typed(ask_(prompt));
        const auto number = line.empty() ? fallback : parse_number(line);
        if (number >= least && number <= most) return *number;
        terminal_.say(phrase::number_wanted, least, most);
    }
}

int Menu::ask_choice(int count, int fallback) {
    return ask_number(tr(phrase::choose_or_default, fallback + 1), 1, count, fallback + 1) - 1;
}

void Menu::ask_rules(GameChoice& choice) {
    terminal_.say(phrase::ask_variant);
    const std::array championships{
        std::pair{phrase::championship_gomoku,
                  Settings{.rules = default_rules(Variant::Standard), .opening_rule = OpeningRule::Swap2}},
        std::pair{phrase::championship_renju,
                  Settings{.rules = default_rules(Variant::Renju), .opening_rule = OpeningRule::Taraguchi10}}};
    const int variants = phrase::variants.size();
    int count = 0;
    for (; count < variants; ++count) {
        terminal_.print(fmt::format("  {}  {}", count + 1, describe(default_rules(static_cast<Variant>(count)))));
    }
    for (const auto& [name, settings] : championships) {
        terminal_.print(fmt::format("  {}  {}", ++count, tr(name, describe(settings))));
    }
    const int chosen = ask_choice(count, static_cast<int>(Variant::Freestyle));
    if (chosen >= variants) {
        const Settings& settings = championships.at(chosen - variants).second;
        choice.variant = settings.rules.variant;
        choice.opening_rule = settings.opening_rule;
        choice.size = choice.k = std::nullopt;
        return;
    }
    choice.variant = static_cast<Variant>(chosen);

    // The engine knows which variants fix k, and those need a board at least that large.
    const Rules usual = default_rules(*choice.variant);
    const bool any_k = !find_problem({usual.variant, 3, 3, 3});
    const int smallest = any_k ? 3 : usual.k;
    const int usual_size = std::max(choice.size.value_or(usual.rows), smallest);
    choice.size = ask_number(tr(phrase::ask_size, usual_size), smallest, max_board_side, usual_size);
    const int usual_k = std::min(choice.k.value_or(usual.k), *choice.size);
    choice.k = any_k ? ask_number(tr(phrase::ask_k, usual_k), 3, *choice.size, usual_k) : usual.k;
}

void Menu::ask_clock(GameChoice& choice) {
    while (true) {
        const auto line =
            fold_typed(ask_(tr(phrase::ask_clock, choice.clock ? connection::format_clock(*choice.clock) : "0")));
        try {
            if (!line.empty()) choice.clock = line == "0" ? std::nullopt : std::optional(connection::parse_clock(line));
            return;
        } catch (const std::invalid_argument&) {
            terminal_.say(phrase::bad_clock);
        }
    }
}

void Menu::ask_opponent(GameChoice& choice) {
    constexpr std::array opponents{Opponent::Anyone, Opponent::Bot, Opponent::Human, Opponent::Friend};
    terminal_.say(phrase::opponent_menu);
    choice.opponent = opponents.at(ask_choice(opponents.size(), 0));
    while (choice.opponent == Opponent::Friend) {
        const auto line = fold_typed(ask_(tr(phrase::ask_code)));
        choice.room = parse_room(line);
        if (line.empty() || choice.room) return;
        terminal_.say(phrase::bad_code);
    }
}

void Menu::ask_level_and_side(GameChoice& choice) {
    if (choice.opponent == Opponent::Bot || choice.opponent == Opponent::Anyone) {
        terminal_.say(phrase::ask_level);
        const int count = phrase::levels.size();
        for (int index = 0; index < count; ++index) {
            terminal_.print(fmt::format("  {}  {}", index + 1, name_of(static_cast<Level>(index))));
        }
        choice.level = static_cast<Level>(ask_choice(count, static_cast<int>(choice.level.value_or(Level::Random))));
    }
    if (choice.opponent == Opponent::Bot || (choice.opponent == Opponent::Friend && !choice.room)) {
        terminal_.say(phrase::side_menu);
        choice.side = static_cast<Side>(ask_choice(2, static_cast<int>(choice.side.value_or(Side::X))));
    }
}

}  // namespace inarow::console
