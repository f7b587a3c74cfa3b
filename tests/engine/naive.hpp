#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/position.hpp"

/// The rules as they are written, slowly, and sharing no logic with the engine.
namespace inarow::test {

class NaiveBoard {
public:
    explicit NaiveBoard(const Position& position) : rules_(position.rules()), cells_(position.cells()) {}

    /// Every winning run on the board, found by trying each start, direction and length.
    [[nodiscard]] std::vector<std::vector<Cell>> winning_runs(char mark) const;

    /// Returns the foul that x would commit on this free cell, if any.
    std::optional<Foul> foul(Cell cell);

private:
    /// The stones of a four, and the number of points that would make it exactly five.
    struct Four {
        std::vector<Cell> stones;
        int completions = 0;
    };

    [[nodiscard]] char get(Cell cell) const;
    void put(Cell cell, char mark);
    [[nodiscard]] int run_through(Cell cell, Cell line_step) const;
    [[nodiscard]] bool in_five(Cell cell) const;
    [[nodiscard]] std::vector<Four> fours_through(Cell cell, Cell line_step) const;
    bool is_three(Cell cell, Cell line_step);

    Rules rules_;
    std::string cells_;
};

/// Returns where a cell goes when some turn or mirror image of the stones, slid to any place, covers them again.
std::set<Cell> naive_images(const Position& position, Cell from);

}  // namespace inarow::test
