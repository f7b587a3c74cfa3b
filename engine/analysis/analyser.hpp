#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/openings/rule.hpp"
#include "engine/position.hpp"

namespace inarow::analysis {

/// A move, and the play that is expected to follow.
struct Variation {
    std::vector<Cell> moves;  ///< There is at least one, and all are legal in turn.
    double win = 0.5;         ///< The expected points of the side to move, from 0 to 1.
    /// It is n if the side to move is proven to win within n of its own moves, and -n if it is proven to lose so.
    std::optional<int> forced_in;

    bool operator==(const Variation&) const = default;
};

/// Stored reviews hold these numbers, so add new values at the end only.
enum class Verdict : std::uint8_t { MissedWin, Losing, Mistake };

struct ReviewedMove {
    Ply ply;
    Cell at;
    double win = 0.5;        ///< The expected points of x after the move.
    Cell best;               ///< It is `at` if nothing better was found.
    std::vector<Cell> line;  ///< It starts with `best`, from the position before the move.
    std::optional<Verdict> verdict;
    std::optional<int> forced_in;  ///< That of `line`, as in a `Variation`.

    bool operator==(const ReviewedMove&) const = default;
};

/// Under an opening rule the first stones are meant to leave the game even, not to help their colour.
constexpr bool deserves_verdict(OpeningRule rule, Ply ply) {
    return rule == OpeningRule::None || ply > Ply{5};
}

/// Analyses positions and reviews moves, under any rules. It owns the searches' memory, so keep one for each thread
/// that analyses; it takes that memory only when it is first used.
class Analyser {
public:
    /// How much of its time the caller has seen pass: 0 at the start, and 1 or more means "answer now".
    using TimeUsed = std::function<double()>;
    using ShouldStop = std::function<bool()>;

    Analyser();
    ~Analyser();

    /// Returns up to `count` variations with different first moves, best first: the quickest win, or in a lost position
    /// the longest defence. There is at least one however little time there is, unless the game is over. The first
    /// is a forced loss only if every move is.
    std::vector<Variation> analyse(const Position& position, int count, const TimeUsed& time_used);

    /// Reviews one legal move. Its work is bounded by a count of nodes, so the result depends on the arguments alone,
    /// and a review can be resumed at any move, by any analyser. Going through a game in order is quickest.
    /// Returns nothing if `should_stop`, which may be empty, says so first.
    std::optional<ReviewedMove> review(const Position& before, Cell played, const ShouldStop& should_stop = {});

private:
    struct Memory;
    Memory& memory();

    std::unique_ptr<Memory> memory_;
};

}  // namespace inarow::analysis
