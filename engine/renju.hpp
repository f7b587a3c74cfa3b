#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/cell.hpp"
#include "engine/grid.hpp"
#include "engine/rules.hpp"

namespace inarow {

/// What renju forbids x, in the order of precedence.
enum class Foul : std::uint8_t { Overline, DoubleFour, DoubleThree };

/// Applies renju's rule to one arrangement of stones, which must not change meanwhile.
///
/// A three counts only if x may legally make it a straight four, so the rule is recursive, and following it to the
/// letter takes seconds on some boards. This is an AND/OR search with the same verdicts. It stops as soon as a verdict
/// is certain, tries the simplest moves first, and reuses a proof wherever the cells that it rests on are the same.
class FoulFinder {
public:
    explicit FoulFinder(const Grid& grid) : grid_(grid) {}

    /// Returns the first rule that x would break on this free cell. A move that makes exactly five breaks none.
    std::optional<Foul> foul(Cell cell);
    bool has_legal_cell();

    /// Counts the moves examined so far, which measures the work without a clock.
    [[nodiscard]] std::int64_t nodes() const { return nodes_; }

private:
    using CellSet = std::bitset<std::size_t{max_board_side} * max_board_side>;
    struct Run;
    struct Move;
    struct Extension;

    /// Whether a move extends a three: that is, whether it is neither a foul nor a five.
    struct Proof {
        bool extends = false;
        CellSet support;  ///< The verdict depends on these cells alone.
    };

    struct CachedProof {
        Proof proof;
        CellSet trial_stones;  ///< These were the trial stones within the support.
    };

    [[nodiscard]] char mark_at(Cell cell) const;
    [[nodiscard]] Run read_run(Cell cell, Direction direction) const;
    Move examine(Cell cell);
    void add_support(CellSet& support, const Move& move, std::size_t direction) const;
    [[nodiscard]] std::optional<Proof> prove_without_search(const Move& move) const;
    Proof search(const Move& move);
    void remember(Cell cell, const Proof& proof);

    Grid grid_;
    CellSet trial_stones_;
    std::unordered_map<std::size_t, std::vector<CachedProof>> cache_;
    std::int64_t nodes_ = 0;
};

}  // namespace inarow
