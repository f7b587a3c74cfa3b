#include "engine/openings/symmetry.hpp"

#include <algorithm>
#include <utility>

namespace inarow::openings {

Cell Symmetries::Map::operator()(Cell cell) const {
    if (transposes) std::swap(cell.row, cell.col);
    return {row_sign * cell.row + shift.row, col_sign * cell.col + shift.col};
}

Symmetries::Symmetries(const Position& position) {
    const Grid grid = position.grid();
    std::vector<Cell> stones;
    for (int row = 0; row < grid.rows; ++row) {
        for (int col = 0; col < grid.cols; ++col) {
            if (position.at({row, col})) stones.push_back({row, col});
        }
    }
    for (int kind = 0; kind < 8; ++kind) {
        Map map{(kind & 1) != 0, (kind & 2) != 0 ? -1 : 1, (kind & 4) != 0 ? -1 : 1};
        // Shifting keeps the order of cells, so only one shift can work: that from the first image to the first stone.
        const Cell first_image = map(std::ranges::min(stones, {}, map));
        map.shift = {stones.front().row - first_image.row, stones.front().col - first_image.col};
        if (std::ranges::all_of(stones, [&](Cell stone) { return grid[map(stone)] == grid[stone]; })) {
            maps_.push_back(map);
        }
    }
}

bool Symmetries::relate(Cell from, Cell to) const {
    return std::ranges::any_of(maps_, [&](const Map& map) { return map(from) == to; });
}

std::vector<Cell> without_symmetric(const Position& position, const std::vector<Cell>& cells) {
    const Symmetries symmetries(position);
    std::vector<Cell> kept;
    for (const Cell cell : cells) {
        if (std::ranges::none_of(kept, [&](Cell other) { return symmetries.relate(other, cell); })) {
            kept.push_back(cell);
        }
    }
    return kept;
}

}  // namespace inarow::openings
