#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/position.hpp"

/// The reference data in ../shared/data. Each list is empty where that folder is absent.
namespace inarow::test {

struct FoulCase {
    Position position;
    std::vector<std::pair<Cell, Foul>> fouls;  ///< In board order, each with the first rule that applies.
};

struct FinishedGame {
    Rules rules;
    std::vector<Cell> moves;
    std::optional<Side> winner;
};

struct Tactic {
    Position position;
    int win_in = 0;
    std::vector<Cell> best;
};

std::vector<FoulCase> foul_cases();
std::vector<FinishedGame> finished_games();
std::vector<Tactic> tactics();
std::vector<Position> costly_renju_positions();

/// Parses cell names that are separated by spaces. Throws if a word is not a cell.
std::vector<Cell> parse_cells(const std::string& text);

/// Throws if a move is not legal.
Position position_after(const Rules& rules, const std::vector<Cell>& moves);

}  // namespace inarow::test
