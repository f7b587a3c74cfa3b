#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/cell.hpp"
#include "engine/grid.hpp"
#include "engine/renju.hpp"
#include "engine/rules.hpp"
#include "engine/side.hpp"

namespace inarow {

enum class Legality : std::uint8_t { Legal, GameOver, OffBoard, Occupied, Forbidden };

struct Outcome {
    std::optional<Side> winner;  ///< There is none if the side to move has no legal cell.
    std::vector<Cell> line;      ///< The whole winning run, from its top or left end.

    bool operator==(const Outcome&) const = default;
};

/// A game's board and the moves that led to it.
class Position {
public:
    /// The rules must pass `find_problem`.
    explicit Position(const Rules& rules = {});
    /// Starts from any arrangement of stones, given as for `cells`. A line among them does not count as a win.
    Position(const Rules& rules, std::string cells, Side turn);

    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] const std::vector<Cell>& moves() const { return moves_; }
    [[nodiscard]] Ply ply() const { return {static_cast<int>(moves_.size())}; }
    [[nodiscard]] Side turn() const { return moves_.size() % 2 == 0 ? first_ : other(first_); }
    [[nodiscard]] const std::optional<Outcome>& outcome() const { return outcome_; }

    /// One of '.', 'x' and 'o' for each cell, row after row.
    [[nodiscard]] const std::string& cells() const { return cells_; }
    /// The view is valid until the position is changed or moved.
    [[nodiscard]] Grid grid() const { return {cells_.data(), rules_.rows, rules_.cols, rules_.cols}; }
    [[nodiscard]] bool contains(Cell cell) const;
    /// The cell must be on the board.
    [[nodiscard]] std::optional<Side> at(Cell cell) const;

    [[nodiscard]] Legality legality(Cell cell) const;
    /// The rule that bars the side to move from this free cell, if any.
    [[nodiscard]] std::optional<Foul> foul(Cell cell) const;
    [[nodiscard]] std::vector<Cell> forbidden_cells() const;
    [[nodiscard]] std::vector<Cell> legal_cells() const;

    /// The move must be legal.
    void play(Cell cell);
    /// There must be a move to take back.
    void undo();

    bool operator==(const Position&) const = default;

private:
    [[nodiscard]] bool has_fouls() const { return rules_.variant == Variant::Renju && turn() == Side::X; }
    [[nodiscard]] bool has_legal_cell() const;
    [[nodiscard]] std::vector<Cell> free_cells(Legality wanted) const;

    Rules rules_;
    Side first_ = Side::X;
    std::string cells_;
    std::vector<Cell> moves_;
    std::optional<Outcome> outcome_;
};

}  // namespace inarow
