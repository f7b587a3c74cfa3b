#include "engine/renju.hpp"

#include <algorithm>
#include <array>

namespace inarow {
namespace {

/// A trial black stone, which is placed on top of the earlier trial stones.
struct Trial {
    const Grid& grid;
    Cell cell;
    const Trial* earlier = nullptr;

    char operator[](Cell at) const {
        for (const Trial* trial = this; trial != nullptr; trial = trial->earlier) {
            if (trial->cell == at) return mark_of(Side::X);
        }
        return grid[at];
    }
};

/// The cell just past one end of a black run.
struct RunEnd {
    Cell cell;
    bool free = false;
    int beyond = 0;  ///< The black stones that a move there would join to the run.
};

struct BlackRun {
    int length = 1;
    std::array<RunEnd, 2> ends;

    [[nodiscard]] bool grows_to(const RunEnd& end, int target) const {
        return end.free && length + 1 + end.beyond == target;
    }

    /// A straight four has two completing points and counts once.
    [[nodiscard]] int fours() const {
        const int points = int{grows_to(ends[0], 5)} + int{grows_to(ends[1], 5)};
        return length == 4 ? std::min(points, 1) : points;
    }

    [[nodiscard]] bool is_straight_four() const { return length == 4 && grows_to(ends[0], 5) && grows_to(ends[1], 5); }
};

BlackRun black_run(const Trial& trial, Direction direction) {
    const auto stones_past = [&](Cell from, int sign) {
        int count = 0;
        while (trial[step(from, direction, sign * (count + 1))] == mark_of(Side::X)) ++count;
        return count;
    };
    BlackRun run;
    int sign = -1;
    for (RunEnd& end : run.ends) {
        const int stones = stones_past(trial.cell, sign);
        run.length += stones;
        end.cell = step(trial.cell, direction, sign * (stones + 1));
        end.free = trial[end.cell] == free_mark;
        end.beyond = end.free ? stones_past(end.cell, sign) : 0;
        sign = -sign;
    }
    return run;
}

struct Verdict {
    bool five = false;
    std::optional<Foul> foul;
};

Verdict judge(const Trial& trial);

bool is_three(const Trial& trial, const BlackRun& run, Direction direction) {
    return std::ranges::any_of(run.ends, [&](const RunEnd& end) {
        if (!run.grows_to(end, 4)) return false;
        const Trial fourth{trial.grid, end.cell, &trial};
        if (!black_run(fourth, direction).is_straight_four()) return false;
        const Verdict verdict = judge(fourth);
        return !verdict.five && !verdict.foul;
    });
}

Verdict judge(const Trial& trial) {
    std::array<BlackRun, directions.size()> runs;
    bool overline = false;
    int fours = 0;
    int possible_threes = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const BlackRun& run = runs[i] = black_run(trial, directions[i]);
        if (run.length == 5) return {.five = true};
        overline = overline || run.length > 5;
        fours += run.fours();
        possible_threes += int{run.grows_to(run.ends[0], 4) || run.grows_to(run.ends[1], 4)};
    }
    if (overline) return {.foul = Foul::Overline};
    if (fours >= 2) return {.foul = Foul::DoubleFour};
    if (possible_threes < 2) return {};

    int threes = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (is_three(trial, runs[i], directions[i]) && ++threes == 2) return {.foul = Foul::DoubleThree};
    }
    return {};
}

}  // namespace

std::optional<Foul> renju_foul(const Grid& grid, Cell cell) {
    return judge({grid, cell}).foul;
}

}  // namespace inarow
