#include "engine/search/ranking.hpp"

#include <algorithm>
#include <cstdlib>

namespace inarow::search {
namespace {

/// A move is searched further while it is more balanced than the others by this much for each ply that it is ahead.
constexpr int exploration_per_ply = 2;
/// Scores drift with depth, so the final choice forgives this much imbalance for each ply that was searched.
constexpr int trust_per_ply = 6;

struct Candidate {
    RankedMove move;
    int deepest_score = 0;
    int plies = 0;

    [[nodiscard]] bool is_decided() const { return search::is_decided(deepest_score); }

    /// Searches one ply deeper. Nothing changes if the search is stopped.
    void deepen(Tree& tree) {
        const int score = tree.try_move(square_of(move.cell), -infinity, infinity, plies * one_ply, 0, 0, true);
        if (tree.stopped()) return;
        // Odd and even depths favour opposite sides. That matters here, where scores are compared with zero.
        move.score = search::is_decided(score) ? score : (deepest_score + score) / 2;
        deepest_score = score;
        ++plies;
    }
};

/// The evaluation alone gives an answer, however little time there is.
std::vector<Candidate> evaluate_moves(Board& board, const std::vector<Cell>& cells) {
    std::vector<Candidate> candidates;
    for (const Cell cell : cells) {
        board.play(square_of(cell));
        const int score = std::clamp(-board.evaluate(), -max_eval, max_eval);
        board.undo();
        candidates.push_back({{cell, score}, score});
    }
    return candidates;
}

}  // namespace

std::vector<RankedMove> rank_moves(Board& board, TranspositionTable& table, const Limits& limits,
                                   const std::vector<Cell>& cells, Aim aim, std::size_t keep) {
    std::vector<Candidate> candidates = evaluate_moves(board, cells);
    const auto cost = [&](const Candidate& candidate) { return candidate.move.score * (aim == Aim::Highest ? -1 : 1); };
    std::ranges::stable_sort(candidates, {}, cost);

    table.new_search();
    Tree tree(board, table, limits, false);
    for (int plies = 1; plies <= limits.plies && !std::ranges::all_of(candidates, &Candidate::is_decided); ++plies) {
        std::vector<Candidate> deeper = candidates;
        for (Candidate& candidate : deeper) {
            if (!candidate.is_decided() && !tree.stopped()) candidate.deepen(tree);
        }
        // An unfinished pass is thrown away, so that all the scores come from one depth.
        if (tree.stopped()) break;
        candidates = std::move(deeper);
        std::ranges::stable_sort(candidates, {}, cost);
        if (plies > 1 && candidates.size() > keep) candidates.resize(std::max(keep, candidates.size() * 2 / 3));
    }

    std::vector<RankedMove> ranking(candidates.size());
    std::ranges::transform(candidates, ranking.begin(), &Candidate::move);
    return ranking;
}

Cell most_balanced_move(Board& board, TranspositionTable& table, const Limits& limits, const std::vector<Cell>& cells) {
    std::vector<Candidate> candidates = evaluate_moves(board, cells);
    const auto least_imbalance = [&](int cost_per_ply) {
        return std::ranges::min_element(candidates, {}, [&](const Candidate& candidate) {
            return std::abs(candidate.move.score) + cost_per_ply * candidate.plies;
        });
    };

    // The opponent will search only the move that is played. Best-first search gets nearly as deep, where an equal
    // share for each move would not.
    table.new_search();
    Tree tree(board, table, limits, false);
    while (!tree.stopped()) {
        const auto next = least_imbalance(exploration_per_ply);
        if (next->plies >= limits.plies || next->is_decided()) break;
        next->deepen(tree);
    }
    return least_imbalance(-trust_per_ply)->move.cell;
}

}  // namespace inarow::search
