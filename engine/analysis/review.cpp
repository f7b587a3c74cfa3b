#include "engine/analysis/review.hpp"

#include <algorithm>
#include <utility>

#include "engine/analysis/assessment.hpp"
#include "engine/analysis/defence.hpp"

namespace inarow::analysis {
namespace {

/// A move is a mistake if it gives up this many expected points.
constexpr double mistake_fall = 0.2;
/// A smaller difference between two moves is the search's noise.
constexpr double least_fall = 0.01;

bool is_won(const Variation& variation) {
    return variation.forced_in.value_or(0) > 0;
}

}  // namespace

std::optional<ReviewedMove> Reviewer::review(const Position& position, Cell played,
                                             const Analyser::ShouldStop& should_stop) {
    if (should_stop && should_stop()) return std::nullopt;
    Budget budget(Budget::no_limit, should_stop);
    Assessment before = assessment_of(position, budget);
    if (budget.is_spent()) return std::nullopt;
    Position next = position;
    next.play(played);
    Assessment after = assessment_of(next, budget);
    if (budget.is_spent()) return std::nullopt;

    Judgement judgement = is_won(before.best)  ? judge_with_win(before, after, budget)
                          : is_won(after.best) ? judge_lost_move(before, after, budget)
                                               : judge_open_move(before, after, budget);
    if (budget.is_spent()) return std::nullopt;
    last_ = std::move(after);
    const double win = position.turn() == Side::X ? judgement.win : 1 - judgement.win;
    const Cell best = judgement.line.front();
    return ReviewedMove{next.ply(), played, win, best, std::move(judgement.line), judgement.verdict};
}

Reviewer::Assessment Reviewer::assessment_of(const Position& position, Budget& budget) {
    if (last_ && last_->position == position) return *last_;
    if (position.outcome()) return {position, {.win = position.outcome()->winner ? 0 : 0.5}};
    return {position, assess(workspace_, position, budget)};
}

const std::optional<Variation>& Reviewer::defence_in(Assessment& assessment, Budget& budget) {
    if (!std::exchange(assessment.has_sought_defence, true)) {
        assessment.defence = find_defence(workspace_, assessment.position, assessment.best.moves.front(), budget);
    }
    return assessment.defence;
}

Reviewer::Judgement Reviewer::judge_with_win(const Assessment& before, Assessment& after, Budget& budget) {
    const Cell played = after.position.moves().back();
    const std::vector<Cell>& win = before.best.moves;
    if (played == win.front()) return {1, win};
    if (after.position.outcome() && after.position.outcome()->winner) return {1, {played}};
    if (after.position.outcome() || is_won(after.best)) return {1 - after.best.win, win, Verdict::MissedWin};

    // The win was let go only if the opponent now has a move that holds.
    const std::optional<Variation>& defence = defence_in(after, budget);
    if (!defence) return {1 - after.best.win, win};
    if (!defence->forced_in) return {1 - defence->win, win, Verdict::MissedWin};
    const bool is_as_quick = 1 - *defence->forced_in <= *before.best.forced_in;
    return {1, is_as_quick ? line_after(played, defence->moves) : win};
}

Reviewer::Judgement Reviewer::judge_lost_move(Assessment& before, const Assessment& after, Budget& budget) {
    const Cell played = after.position.moves().back();
    std::vector<Cell> as_played = line_after(played, after.best.moves);
    const std::optional<Variation>& defence = defence_in(before, budget);
    if (!defence || defence->moves.front() == played) return {0, std::move(as_played)};
    if (!defence->forced_in) return {0, defence->moves, Verdict::Losing};
    return {0, -*defence->forced_in > *after.best.forced_in ? defence->moves : std::move(as_played)};
}

Reviewer::Judgement Reviewer::judge_open_move(const Assessment& before, const Assessment& after, Budget& budget) {
    const Cell played = after.position.moves().back();
    const double win = 1 - after.best.win;
    if (played == before.best.moves.front() || before.best.win - win < least_fall) {
        return {win, line_after(played, after.best.moves)};
    }
    if (before.best.win - win < mistake_fall) return {win, before.best.moves};

    // The played move has been searched a ply deeper than the best one, which could be all that the fall shows.
    Position instead = before.position;
    instead.play(before.best.moves.front());
    const double win_instead = 1 - assessment_of(instead, budget).best.win;
    if (win_instead - win < least_fall) return {win, line_after(played, after.best.moves)};
    return {win, before.best.moves, win_instead - win >= mistake_fall ? std::optional(Verdict::Mistake) : std::nullopt};
}

}  // namespace inarow::analysis
