#include "engine/rules.hpp"

#include <algorithm>

namespace inarow {

Rules default_rules(Variant variant) {
    if (variant == Variant::TicTacToe) return {variant, 3, 3, 3};
    if (variant == Variant::Gomoku) return {variant, 10, 10, 5};
    return {variant, 15, 15, 5};
}

std::optional<RulesProblem> find_problem(const Rules& rules) {
    const bool five_only = is_tournament(rules.variant);
    const int least = five_only ? 5 : 3;
    const auto out_of_range = [&](const std::string& field, int most, const char* note) {
        return RulesProblem{field,
                            field + " must be from " + std::to_string(least) + " to " + std::to_string(most) + note};
    };
    if (rules.rows < least || rules.rows > max_board_side) return out_of_range("rows", max_board_side, ".");
    if (rules.cols < least || rules.cols > max_board_side) return out_of_range("cols", max_board_side, ".");
    if (five_only && rules.k != 5) return RulesProblem{"k", "k must be 5 in standard, renju and caro."};
    const int longer = std::max(rules.rows, rules.cols);
    if (rules.k < least || rules.k > longer) return out_of_range("k", longer, ", the board's longer side.");
    return std::nullopt;
}

}  // namespace inarow
