#include "clients/console/input.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/text.hpp"

namespace inarow::console {
namespace {

// There is no "q": on a large board it is one slip away from a move, and quitting resigns.
constexpr auto commands = std::to_array<std::pair<std::string_view, Command>>({
    {"help", Command::Help},    {"?", Command::Help},        {"帮助", Command::Help},     {"board", Command::Board},
    {"棋盘", Command::Board},   {"resign", Command::Resign}, {"认输", Command::Resign},   {"quit", Command::Quit},
    {"exit", Command::Quit},    {"退出", Command::Quit},     {"cancel", Command::Cancel}, {"back", Command::Cancel},
    {"取消", Command::Cancel},  {"返回", Command::Cancel},   {"draw", Command::Draw},     {"求和", Command::Draw},
    {"undo", Command::Undo},    {"takeback", Command::Undo}, {"悔棋", Command::Undo},     {"rematch", Command::Rematch},
    {"再来", Command::Rematch}, {"yes", Command::Yes},       {"y", Command::Yes},         {"同意", Command::Yes},
    {"no", Command::No},        {"n", Command::No},          {"拒绝", Command::No},       {"abort", Command::Abort},
    {"中止", Command::Abort},
});

constexpr auto choices = std::to_array<std::pair<std::string_view, Choice>>({
    {"x", Choice::X},
    {"take x", Choice::X},
    {"black", Choice::X},
    {"take black", Choice::X},
    {"执黑", Choice::X},
    {"o", Choice::O},
    {"take o", Choice::O},
    {"white", Choice::O},
    {"take white", Choice::O},
    {"执白", Choice::O},
    {"swap", Choice::Swap},
    {"交换", Choice::Swap},
    {"stay", Choice::Stay},
    {"不换", Choice::Stay},
    {"two", Choice::PlaceTwo},
    {"place two", Choice::PlaceTwo},
    {"place_two", Choice::PlaceTwo},
    {"加两子", Choice::PlaceTwo},
});

/// Leaves one plain space between words and none around them, whichever script's spaces were typed.
std::string collapse_spaces(std::string_view text) {
    std::string words;
    for (text = trim_spaces(text); !text.empty();) {
        const auto character = first_code_points(text, 1);
        text.remove_prefix(character.size());
        if (!trim_spaces(character).empty()) {
            words += character;
        } else if (!words.ends_with(' ')) {
            words += ' ';
        }
    }
    return words;
}

std::optional<Cell> parse_move(std::string_view text) {
    const bool lettered = text.front() >= 'a' && text.front() <= 'z';
    const auto first_end = lettered ? 1 : std::min(text.find_first_of(" ,"), text.size());
    auto rest = text.substr(first_end);
    if (rest.starts_with(' ')) rest.remove_prefix(1);
    if (rest.starts_with(',')) rest.remove_prefix(1);
    const auto second = parse_number(rest);
    if (!second) return std::nullopt;
    if (lettered) return Cell{.row = *second - 1, .col = text.front() - 'a'};
    const auto first = parse_number(text.substr(0, first_end));
    if (!first) return std::nullopt;
    return Cell{.row = *first - 1, .col = *second - 1};
}

/// Reads cells such as "h8 i9", "h8, i9" or "h8i9".
Proposal parse_proposal(std::string_view text) {
    Proposal proposal;
    while (true) {
        text.remove_prefix(std::min(text.find_first_not_of(" ,;"), text.size()));
        if (text.empty()) return proposal;
        const auto name = text.substr(0, text.find_first_not_of("0123456789", 1));
        const auto cell = parse_cell(name);
        if (!cell) return {};
        proposal.cells.push_back(*cell);
        text.remove_prefix(name.size());
    }
}

}  // namespace

std::optional<int> parse_number(std::string_view text) {
    constexpr int ceiling = 1'000'000;
    const auto folded = fold_typed(text);
    const bool negative = folded.starts_with('-');
    const auto digits = std::string_view(folded).substr(negative ? 1 : 0);
    if (digits.empty()) return std::nullopt;
    int value = 0;
    for (const char digit : digits) {
        if (digit < '0' || digit > '9') return std::nullopt;
        value = std::min(10 * value + (digit - '0'), ceiling);
    }
    return negative ? -value : value;
}

Input parse_input(std::string_view line) {
    if (line.size() > max_line_bytes) return NotUnderstood{};
    const auto words = collapse_spaces(line);
    const auto gap = std::min(words.find(' '), words.size());
    if (const auto verb = fold_typed(words.substr(0, gap)); verb == "say" || verb == "说") {
        return Chat{printable(std::string_view(words).substr(std::min(gap + 1, words.size())))};
    }
    const auto text = fold_typed(words);
    if (text.empty()) return Blank{};
    for (const auto& [word, command] : commands) {
        if (text == word) return command;
    }
    for (const auto& [word, choice] : choices) {
        if (text == word) return choice;
    }
    if (const auto verb = text.substr(0, text.find(' ')); verb == "propose" || verb == "打点") {
        return parse_proposal(std::string_view(text).substr(verb.size()));
    }
    if (const auto number = parse_number(text)) return Number{*number};
    if (const auto cell = parse_move(text)) return *cell;
    return NotUnderstood{};
}

}  // namespace inarow::console
