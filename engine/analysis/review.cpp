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
    const Variation& best = judgement.best;
    return ReviewedMove{next.ply(), played, win, best.moves.front(), best.moves, judgement.verdict, best.forced_in};
}

Reviewer::Assessment Reviewer::assessment_of(const Position& position, Budget& budget) {
    if (last_ && last_->position == position) return *last_;
    if (position.outcome()) return {position, position.outcome()->winner ? Variation{{}, 0, 0} : Variation{}};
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
    const Variation as_played = variation_after(played, after.best);
    if (as_played.forced_in == 1) return {1, as_played};
    if (played == before.best.moves.front()) return {1, before.best};
    if (after.position.outcome() || is_won(after.best)) return {as_played.win, before.best, Verdict::MissedWin};

    // The win was let go only if the opponent now has a move that holds.
    const std::optional<Variation>& defence = defence_in(after, budget);
    if (!defence) return {as_played.win, before.best};
    const Variation defended = variation_after(played, *defence);
    if (!is_won(defended)) return {defended.win, before.best, Verdict::MissedWin};
    return {1, defended.forced_in <= before.best.forced_in ? defended : before.best};
}

Reviewer::Judgement Reviewer::judge_lost_move(Assessment& before, const Assessment& after, Budget& budget) {
    const Cell played = after.position.moves().back();
    const Variation as_played = variation_after(played, after.best);
    const std::optional<Variation>& defence = defence_in(before, budget);
    if (!defence || defence->moves.front() == played) return {0, as_played};
    if (!defence->forced_in) return {0, *defence, Verdict::Losing};
    return {0, defence->forced_in < as_played.forced_in ? *defence : as_played};
}

Reviewer::Judgement Reviewer::judge_open_move(const Assessment& before, const Assessment& after, Budget& budget) {
    const Cell played = after.position.moves().back();
    const Variation as_played = variation_after(played, after.best);
    double fall = played == before.best.moves.front() ? 0 : before.best.win - as_played.win;
    if (fall >= mistake_fall) {
        // The played move has been searched a ply deeper than the best one, which could be all that the fall shows.
        Position instead = before.position;
        instead.play(before.best.moves.front());
        fall = 1 - assessment_of(instead, budget).best.win - as_played.win;
    }
    if (fall >= mistake_fall) return {as_played.win, before.best, Verdict::Mistake};
    return {as_played.win, fall < least_fall ? as_played : before.best};
}

}  // namespace inarow::analysis
