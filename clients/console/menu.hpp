#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "clients/console/options.hpp"
#include "clients/console/terminal.hpp"

namespace inarow::console {

/// Asks the questions that lead to a game. Each is asked again until it is answered.
class Menu {
public:
    /// Shows a prompt and returns a line. It deals with `help` and `quit` itself, and throws to leave the menu.
    using Ask = std::function<std::string(const std::string& prompt)>;

    /// These are the main menu's fixed entries, by their numbers.
    enum class Entry : std::uint8_t { Exit, TicTacToe, Gomoku, Other, Watch };

    Menu(Terminal& terminal, Ask ask) : terminal_(terminal), ask_(std::move(ask)) {}

    /// Completes what the flags began. It returns none if they do not fit the chosen game.
    std::optional<GameChoice> choose_game(Entry entry, GameChoice choice);
    std::optional<GameId> choose_to_watch(const std::vector<message::Summary>& games);

private:
    int ask_number(const std::string& prompt, int least, int most, std::optional<int> fallback);
    /// Counts from 0, though the entries are shown from 1.
    int ask_choice(int count, int fallback);
    void ask_rules(GameChoice& choice);
    void ask_clock(GameChoice& choice);
    void ask_opponent(GameChoice& choice);
    void ask_level_and_side(GameChoice& choice);

    Terminal& terminal_;
    Ask ask_;
};

}  // namespace inarow::console
