#pragma once

#include <optional>

#include "engine/analysis/analyser.hpp"
#include "engine/analysis/workspace.hpp"

namespace inarow::analysis {

/// Does the work of `Analyser::review`. The position after one move is the one before the next, so it keeps what it
/// has found there.
class Reviewer {
public:
    explicit Reviewer(Workspace& workspace) : workspace_(workspace) {}

    std::optional<ReviewedMove> review(const Position& position, Cell played, const Analyser::ShouldStop& should_stop);

private:
    /// What is known of a position, for the side to move.
    struct Assessment {
        Position position;
        Variation best;  ///< It has no moves if the game is over, and a loss is then forced in 0.
        bool has_sought_defence = false;
        std::optional<Variation> defence;
    };

    struct Judgement {
        double win;  ///< The expected points of the side that moved, afterwards.
        Variation best;
        std::optional<Verdict> verdict;
    };

    Assessment assessment_of(const Position& position, Budget& budget);
    const std::optional<Variation>& defence_in(Assessment& assessment, Budget& budget);
    Judgement judge_with_win(const Assessment& before, Assessment& after, Budget& budget);
    Judgement judge_lost_move(Assessment& before, const Assessment& after, Budget& budget);
    Judgement judge_open_move(const Assessment& before, const Assessment& after, Budget& budget);

    Workspace& workspace_;
    std::optional<Assessment> last_;
};

}  // namespace inarow::analysis
