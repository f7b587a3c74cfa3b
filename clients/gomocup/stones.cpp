#include "clients/gomocup/stones.hpp"

#include <algorithm>

#include "clients/gomocup/words.hpp"

namespace inarow::gomocup {
namespace {

constexpr int five = 5;

int checked_side(std::int64_t length) {
    if (length < five || length > max_board_side) throw Refusal("a board's sides must be from 5 to 26");
    return static_cast<int>(length);
}

}  // namespace

Stones::Stones(std::int64_t width, std::int64_t height) : cols_(checked_side(width)), rows_(checked_side(height)) {}

Cell Stones::cell_at(const std::string& x, const std::string& y) const {
    const auto col = parse_number(x);
    const auto row = parse_number(y);
    if (!col || !row) throw Refusal("a move is two whole numbers, x,y");
    if (*col < 0 || *col >= cols_ || *row < 0 || *row >= rows_) throw Refusal(x + "," + y + " is off the board");
    return {static_cast<int>(*row), static_cast<int>(*col)};
}

void Stones::add(Cell cell, Owner owner) {
    if (std::ranges::count(stones_, cell, &Stone::cell) != 0) throw Refusal(coordinates(cell) + " is taken");
    stones_.push_back({cell, owner});
}

void Stones::remove(Cell cell) {
    const auto found = std::ranges::find(stones_, cell, &Stone::cell);
    if (found == stones_.end()) throw Refusal("there is no stone on " + coordinates(cell));
    stones_.erase(found);
}

std::vector<Cell> Stones::cells() const {
    std::vector<Cell> cells(stones_.size());
    std::ranges::transform(stones_, cells.begin(), &Stone::cell);
    return cells;
}

Rules Stones::rules(Variant variant) const {
    return {variant, rows_, cols_, five};
}

Position Stones::position(Variant variant) const {
    const bool behind = 2 * std::ranges::count(stones_, Owner::Brain, &Stone::owner) < std::ssize(stones_);
    const Side brain = behind ? Side::O : Side::X;

    // A game is better than a diagram, since the search tries moves near the last two first.
    Position game(rules(variant));
    std::string cells = game.cells();
    for (const auto& [cell, owner] : stones_) {
        const Side side = owner == Owner::Brain ? brain : other(brain);
        cells[cell.row * cols_ + cell.col] = mark_of(side);
        if (game.turn() == side && game.legality(cell) == Legality::Legal) game.play(cell);
    }
    if (game.cells() == cells && game.turn() == brain && !game.outcome()) return game;
    return {game.rules(), cells, brain};
}

std::string coordinates(Cell cell) {
    return std::to_string(cell.col) + "," + std::to_string(cell.row);
}

}  // namespace inarow::gomocup
