#include "engine/openings/strategy.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "engine/openings/symmetry.hpp"
#include "engine/prng.hpp"
#include "engine/search/ranking.hpp"

namespace inarow::openings {
namespace {

using search::Aim;

/// A stone that is placed for variety stays this near the last one, and this far from the edge.
constexpr int variety_reach = 2;

/// Counts the choices of colour that are still to come from this step on, if only stones are placed.
int choices_from(const Step* step) {
    int count = 0;
    for (; step != &normal_play; step = step->after_move) count += int{step->after_colour != nullptr};
    return count;
}

class Strategist {
public:
    Strategist(const Position& position, const OpeningState& opening, const search::Model& model, search::Board& board,
               search::TranspositionTable& table, const search::Limits& limits)
        : position_(position),
          opening_(opening),
          model_(model),
          board_(board),
          table_(table),
          limits_(limits),
          prng_(limits.seed) {}

    OpeningAction act() {
        const Step& step = opening_.step();
        if (step.after_proposal != nullptr) return propose_or_choose();
        if (step.after_colour != nullptr) return better_colour(score_for_next_stone());

        const int choices = choices_from(step.after_move);
        if (choices == 0) {
            const Aim aim = step.actor == position_.turn() ? Aim::Highest : Aim::Lowest;
            return rank(position_, allowed_cells(), aim, 2).front().cell;
        }
        // Only the stones just before the last two choices settle who stands better. The earlier ones give variety.
        if (step.after_move->after_colour == nullptr || choices > 2) return varied_stone();
        return search::most_balanced_move(board_for(position_), table_, limits_, allowed_cells());
    }

private:
    /// The cells are shuffled, so that equal ones take turns.
    std::vector<Cell> allowed_cells() {
        std::vector<Cell> cells = opening_.allowed(position_).value_or(position_.legal_cells());
        prng_.shuffle(cells);
        return cells;
    }

    search::Board& board_for(const Position& position) {
        board_.set(position, model_);
        return board_;
    }

    std::vector<search::RankedMove> rank(const Position& position, const std::vector<Cell>& cells, Aim aim,
                                         std::size_t keep) {
        return search::rank_moves(board_for(position), table_, limits_, cells, aim, keep);
    }

    Cell varied_stone() {
        const Rules& rules = position_.rules();
        const auto is_in_play = [&](Cell cell) {
            const int to_edge = std::min({cell.row, cell.col, rules.rows - 1 - cell.row, rules.cols - 1 - cell.col});
            const Cell last = position_.moves().empty() ? cell : position_.moves().back();
            const int to_last = std::max(std::abs(cell.row - last.row), std::abs(cell.col - last.col));
            return to_edge >= variety_reach && to_last <= variety_reach;
        };
        return std::ranges::max(allowed_cells(), {}, is_in_play);
    }

    /// Scores the last stone just as a bot that placed it would have.
    int score_for_next_stone() {
        Position before = position_;
        before.undo();
        return -rank(before, {position_.moves().back()}, Aim::Highest, 1).front().score;
    }

    [[nodiscard]] OpeningOption better_colour(int score_for_next_stone) const {
        const Side side = score_for_next_stone >= 0 ? position_.turn() : other(position_.turn());
        return side == Side::X ? OpeningOption::X : OpeningOption::O;
    }

    /// The opponent will keep the worst proposal, so proposing pays only if even that one is good.
    OpeningAction propose_or_choose() {
        const auto size = static_cast<std::size_t>(opening_.step().proposal_size);
        std::vector<Cell> cells = position_.legal_cells();
        prng_.shuffle(cells);
        const auto ranking = rank(position_, without_symmetric(position_, cells), Aim::Highest, size + 2);
        if (ranking[size - 1].score <= 0) return better_colour(ranking.front().score);
        cells.resize(size);
        for (std::size_t i = 0; i < size; ++i) cells[i] = ranking[i].cell;
        // Their order must not tell the opponent which is the worst.
        std::ranges::sort(cells);
        return cells;
    }

    const Position& position_;
    const OpeningState& opening_;
    const search::Model& model_;
    search::Board& board_;
    search::TranspositionTable& table_;
    const search::Limits& limits_;
    Prng prng_;
};

}  // namespace

OpeningAction search_action(const Position& position, const OpeningState& opening, const search::Model& model,
                            search::Board& board, search::TranspositionTable& table, const search::Limits& limits) {
    return Strategist(position, opening, model, board, table, limits).act();
}

}  // namespace inarow::openings
