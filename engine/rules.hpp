#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace inarow {

/// Stored games hold these numbers: add at the end only.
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

struct RulesProblem {
    std::string field;  ///< "rows", "cols" or "k"
    std::string message;
};

/// Why no game can be played by these rules, if so.
std::optional<RulesProblem> find_problem(const Rules& rules);

}  // namespace inarow
