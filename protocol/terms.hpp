// The values that the requests and messages of several features are made of.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/bot.hpp"
#include "engine/openings/rule.hpp"
#include "engine/position.hpp"
#include "protocol/fields.hpp"
#include "protocol/ids.hpp"
#include "protocol/time.hpp"

namespace inarow {

inline constexpr int protocol_version = 1;

template <>
inline constexpr auto codec::words_of<Side> = vocabulary("side", "x", "o");
template <>
inline constexpr auto codec::words_of<Variant> =
    vocabulary("variant", "tictactoe", "gomoku", "freestyle", "standard", "renju", "caro");
template <>
inline constexpr auto codec::words_of<Level> = vocabulary("level", "random", "easy", "medium", "hard", "max");
template <>
inline constexpr auto codec::words_of<Foul> = vocabulary("foul", "overline", "double_four", "double_three");
template <>
inline constexpr auto codec::words_of<OpeningRule> = vocabulary("openingRule", "none", "swap2", "taraguchi10");
template <>
inline constexpr auto codec::words_of<OpeningOption> = vocabulary("openingOption", "x", "o", "place_two", "propose");

inline constexpr codec::Spec size_spec{.min = 3, .max = max_board_side, .checked_elsewhere = true};
inline constexpr codec::Spec from_one{.min = 1, .checked_elsewhere = true};
inline constexpr codec::Spec not_negative{.min = 0};

/// The four fields that spell out rules. Those that a request leaves out take the variant's defaults.
void rules_fields(auto& field, auto& rules) {
    field.defaulted("variant", rules.variant);
    if constexpr (codec::reads<decltype(field)>) rules = default_rules(rules.variant);
    field.defaulted("rows", rules.rows, size_spec);
    field.defaulted("cols", rules.cols, size_spec);
    field.defaulted("k", rules.k, size_spec);
    if constexpr (codec::reads<decltype(field)>) {
        if (const auto problem = find_problem(rules)) field.refuse_with_sentence(problem->field, problem->message);
    }
}

struct TimeControl {
    static constexpr std::string_view type = "timeControl";
    Millis initial{};
    Millis increment{};
    bool operator==(const TimeControl&) const = default;

    static void fields(auto& field, auto& self) {
        field("initial_ms", self.initial, {.min = 100, .max = Millis{std::chrono::hours{3}}.count()});
        field.defaulted("increment_ms", self.increment, {.min = 0, .max = Millis{std::chrono::minutes{3}}.count()});
    }
};

/// Why these moves cannot be played, as a complaint about the field that holds them. The last may end the game.
std::optional<std::string> find_moves_problem(const Rules& rules, const std::vector<Cell>& moves);

/// Why a game cannot start with these moves, as a complaint about the field that holds them.
std::optional<std::string> find_opening_problem(const Rules& rules, const std::vector<Cell>& opening);

/// Why an opening rule does not go with these rules, as a complaint about the field that names it.
std::optional<std::string> find_opening_rule_problem(const Rules& rules, OpeningRule rule);

/// A client that does not know a game's opening rule can still watch it.
inline constexpr codec::Spec told_opening_rule = codec::unknown_as(OpeningRule::None);

/// What two players must agree on, after defaults.
struct Settings {
    Rules rules;
    std::optional<TimeControl> clock;
    std::vector<Cell> opening;
    bool rated = false;
    OpeningRule opening_rule = OpeningRule::None;
    bool operator==(const Settings&) const = default;

    /// A request leaves out what it does not ask for, so that an older server takes it.
    static void fields(auto& field, auto& self) {
        rules_fields(field, self.rules);
        field.optional("clock", self.clock);
        field.optional("opening", self.opening);
        field.optional("rated", self.rated);
        field.optional("opening_rule", self.opening_rule);
        if constexpr (codec::reads<decltype(field)>) {
            if (const auto problem = self.find_conflict()) field.refuse(problem->field, problem->complaint);
        }
    }

    /// A message spells every setting out.
    static void all_fields(auto& field, auto& self) {
        rules_fields(field, self.rules);
        field("clock", self.clock);
        field("opening", self.opening);
        field("rated", self.rated);
        field.defaulted("opening_rule", self.opening_rule, told_opening_rule);
    }

    struct Conflict {
        std::string_view field;
        std::string complaint;
    };

    /// The first setting that does not go with the others. The rules must be free of problems.
    [[nodiscard]] std::optional<Conflict> find_conflict() const;
};

}  // namespace inarow
