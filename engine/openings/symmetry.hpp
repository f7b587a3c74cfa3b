#pragma once

#include <vector>

#include "engine/position.hpp"

namespace inarow::openings {

/// The rotations and reflections of the grid that map a position's stones onto themselves, colour for colour.
/// The board's edges play no part, so an axis or a centre may lie anywhere.
class Symmetries {
public:
    /// The position must have a stone.
    explicit Symmetries(const Position& position);

    /// Whether one of them maps the first cell to the second. The identity is always among them.
    [[nodiscard]] bool relate(Cell from, Cell to) const;

private:
    struct Map {
        bool transposes = false;
        int row_sign = 1;
        int col_sign = 1;
        Cell shift;

        Cell operator()(Cell cell) const;
    };

    std::vector<Map> maps_;
};

/// Keeps the first of each group of symmetric cells.
std::vector<Cell> without_symmetric(const Position& position, const std::vector<Cell>& cells);

}  // namespace inarow::openings
