#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/side.hpp"

namespace inarow {

/// Stored games hold these numbers, so add new values at the end only.
enum class Variant : std::uint8_t { TicTacToe, Gomoku, Freestyle, Standard, Renju, Caro };

inline constexpr int max_board_side = 26;

struct Rules {
    Variant variant = Variant::TicTacToe;
    int rows = 3;
    int cols = 3;
    int k = 3;

    bool operator==(const Rules&) const = default;
};

Rules default_rules(Variant variant);

/// Whether k is fixed at five, with limits on which fives win.
constexpr bool is_tournament(Variant variant) {
    return variant == Variant::Standard || variant == Variant::Renju || variant == Variant::Caro;
}

/// Whether an unbroken run of this side's stones wins. It is `blocked` if opposing stones touch both ends.
constexpr bool run_wins(const Rules& rules, Side side, int length, bool blocked) {
    switch (rules.variant) {
        case Variant::Standard:
            return length == rules.k;
        case Variant::Renju:
            return side == Side::X ? length == rules.k : length >= rules.k;
        case Variant::Caro:
            return length == rules.k && !blocked;
        default:
            return length >= rules.k;
    }
}

struct RulesProblem {
    std::string field;  ///< "rows", "cols" or "k"
    std::string message;
};

/// Returns the reason why no game can be played by these rules, if there is one.
std::optional<RulesProblem> find_problem(const Rules& rules);

}  // namespace inarow
