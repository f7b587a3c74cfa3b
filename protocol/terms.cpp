#include "protocol/terms.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace inarow {
namespace {

std::optional<std::string> find_replay_problem(const Rules& rules, const std::vector<Cell>& moves, bool may_end) {
    if (moves.empty()) return std::nullopt;
    Position position(rules);
    for (const Cell cell : moves) {
        const auto illegal = [&](std::string_view why) {
            return fmt::format("has {} as move {}, which {}", to_string(cell), position.ply().next().count, why);
        };
        const Legality legality = position.legality(cell);
        if (legality == Legality::GameOver) return illegal("comes after the end of the game");
        if (legality == Legality::OffBoard) return illegal("is off the board");
        if (legality == Legality::Occupied) return illegal("is taken");
        if (legality == Legality::Forbidden) return illegal("renju forbids");
        position.play(cell);
        if (position.outcome() && !may_end) return "ends the game, at " + to_string(cell);
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> find_moves_problem(const Rules& rules, const std::vector<Cell>& moves) {
    return find_replay_problem(rules, moves, /*may_end=*/true);
}

std::optional<std::string> find_opening_problem(const Rules& rules, const std::vector<Cell>& opening) {
    return find_replay_problem(rules, opening, /*may_end=*/false);
}

std::optional<std::string> find_opening_rule_problem(const Rules& rules, OpeningRule rule) {
    switch (rule) {
        case OpeningRule::None:
            break;
        case OpeningRule::Swap2:
            if (rules.variant == Variant::TicTacToe || rules.variant == Variant::Renju) {
                return "is swap2, which needs the variant gomoku, freestyle, standard or caro";
            }
            if (std::min(rules.rows, rules.cols) < 9 || rules.k != 5) {
                return "is swap2, which needs a board of at least 9x9, and five in a row";
            }
            break;
        case OpeningRule::Taraguchi10:
            if (rules != default_rules(Variant::Renju)) return "is taraguchi10, which needs renju on 15x15";
            break;
    }
    return std::nullopt;
}

std::optional<Settings::Conflict> Settings::find_conflict() const {
    if (auto problem = find_opening_problem(rules, opening)) return Conflict{"opening", std::move(*problem)};
    if (auto problem = find_opening_rule_problem(rules, opening_rule)) {
        return Conflict{"opening_rule", std::move(*problem)};
    }
    if (opening_rule != OpeningRule::None && !opening.empty()) {
        return Conflict{"opening", "does not go with an opening rule"};
    }
    if (!rated) return std::nullopt;
    const Rules usual = default_rules(rules.variant);
    const auto must_be = [](int number) { return fmt::format("must be {} in a rated game", number); };
    if (!clock) return Conflict{"clock", "is needed in a rated game"};
    if (rules.rows != usual.rows) return Conflict{"rows", must_be(usual.rows)};
    if (rules.cols != usual.cols) return Conflict{"cols", must_be(usual.cols)};
    if (rules.k != usual.k) return Conflict{"k", must_be(usual.k)};
    if (!opening.empty()) return Conflict{"opening", "does not go with a rated game"};
    return std::nullopt;
}

}  // namespace inarow
