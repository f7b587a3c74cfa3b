#include "engine/position.hpp"

#include <cassert>
#include <cstddef>
#include <utility>

namespace inarow {
namespace {

std::size_t index_of(const Rules& rules, Cell cell) {
    const int index = cell.row * rules.cols + cell.col;
    return static_cast<std::size_t>(index);
}

/// The line is empty unless the stone on `cell` wins.
std::vector<Cell> winning_line(const Grid& grid, const Rules& rules, Cell cell, Side side) {
    for (const Direction direction : directions) {
        int first = 0;
        int last = 0;
        while (grid[step(cell, direction, first - 1)] == mark_of(side)) --first;
        while (grid[step(cell, direction, last + 1)] == mark_of(side)) ++last;
        const int length = last - first + 1;
        if (length < rules.k) continue;
        const bool blocked = grid[step(cell, direction, first - 1)] == mark_of(other(side)) &&
                             grid[step(cell, direction, last + 1)] == mark_of(other(side));
        if (!run_wins(rules, side, length, blocked)) continue;

        std::vector<Cell> line;
        line.reserve(static_cast<std::size_t>(length));
        for (int i = first; i <= last; ++i) line.push_back(step(cell, direction, i));
        return line;
    }
    return {};
}

}  // namespace

Position::Position(const Rules& rules) : rules_(rules), cells_(index_of(rules, {rules.rows, 0}), free_mark) {
    assert(!find_problem(rules));
}

Position::Position(const Rules& rules, std::string cells, Side turn)
    : rules_(rules), first_(turn), cells_(std::move(cells)) {
    assert(!find_problem(rules) && cells_.size() == index_of(rules, {rules.rows, 0}));
    if (!has_legal_cell()) outcome_ = Outcome{};
}

bool Position::contains(Cell cell) const {
    return grid()[cell] != edge_mark;
}

std::optional<Side> Position::at(Cell cell) const {
    const char mark = cells_[index_of(rules_, cell)];
    if (mark == free_mark) return std::nullopt;
    return mark == mark_of(Side::X) ? Side::X : Side::O;
}

Legality Position::legality(Cell cell) const {
    if (outcome_) return Legality::GameOver;
    const char mark = grid()[cell];
    if (mark == edge_mark) return Legality::OffBoard;
    if (mark != free_mark) return Legality::Occupied;
    return foul(cell) ? Legality::Forbidden : Legality::Legal;
}

std::optional<Foul> Position::foul(Cell cell) const {
    return has_fouls() ? FoulFinder(grid()).foul(cell) : std::nullopt;
}

std::vector<Cell> Position::forbidden_cells() const {
    return has_fouls() ? free_cells(Legality::Forbidden) : std::vector<Cell>{};
}

std::vector<Cell> Position::legal_cells() const {
    return free_cells(Legality::Legal);
}

std::vector<Cell> Position::free_cells(Legality wanted) const {
    std::vector<Cell> cells;
    // One finder serves all the cells, so that they share its proofs.
    FoulFinder finder(grid());
    for (int row = 0; row < rules_.rows && !outcome_; ++row) {
        for (int col = 0; col < rules_.cols; ++col) {
            if (at({row, col})) continue;
            const bool forbidden = has_fouls() && finder.foul({row, col});
            if (forbidden == (wanted == Legality::Forbidden)) cells.push_back({row, col});
        }
    }
    return cells;
}

bool Position::has_legal_cell() const {
    return has_fouls() ? FoulFinder(grid()).has_legal_cell() : cells_.find(free_mark) != std::string::npos;
}

void Position::play(Cell cell) {
    assert(legality(cell) == Legality::Legal);
    const Side side = turn();
    cells_[index_of(rules_, cell)] = mark_of(side);
    moves_.push_back(cell);
    if (auto line = winning_line(grid(), rules_, cell, side); !line.empty()) {
        outcome_ = Outcome{side, std::move(line)};
    } else if (!has_legal_cell()) {
        outcome_ = Outcome{};
    }
}

void Position::undo() {
    assert(!moves_.empty());
    cells_[index_of(rules_, moves_.back())] = free_mark;
    moves_.pop_back();
    outcome_.reset();
}

}  // namespace inarow
