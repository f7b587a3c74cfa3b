#include "engine/analysis/analyser.hpp"

#include <algorithm>
#include <cmath>

#include "engine/search/ranking.hpp"

namespace inarow::analysis {
namespace {

constexpr std::int64_t review_nodes = 50'000;
constexpr double mistake_fall = 0.2;

bool wins_at_once(Position position, Cell cell) {
    position.play(cell);
    return position.outcome() && position.outcome()->winner;
}

/// Returns the variation of a move that ends the game or lets the opponent win at once.
std::optional<Variation> decided(Position position, Cell cell) {
    position.play(cell);
    if (position.outcome()) return position.outcome()->winner ? Variation{{cell}, 1, 1} : Variation{{cell}};
    for (const Cell reply : position.legal_cells()) {
        if (wins_at_once(position, reply)) return Variation{{cell, reply}, 0, -1};
    }
    return std::nullopt;
}

}  // namespace

struct Analyser::Memory {
    search::Board board;
    search::TranspositionTable table{std::size_t{1} << 20};

    std::vector<Variation> rank(const Position& position, const std::vector<Cell>& cells, int count,
                                const search::Limits& limits) {
        board.set(position, search::Model::tuned(position.rules().variant));
        table.clear();
        const bool urgent = (board.threats(other(board.turn())) & search::threat::five) != 0;
        std::vector<Variation> variations;
        std::vector<Cell> open;
        for (const Cell cell : cells) {
            const bool may_end = urgent || board.free_count() == 1 || wins_at_once(position, cell);
            if (const auto known = may_end ? decided(position, cell) : std::nullopt) {
                variations.push_back(*known);
            } else {
                open.push_back(cell);
            }
        }
        if (!open.empty()) {
            for (const auto move : search::rank_moves(board, table, limits, open, search::Aim::Highest, count)) {
                const double odds = std::exp(static_cast<double>(move.score) / search::score_unit);
                variations.push_back({{move.cell}, std::clamp(odds / (1 + odds), 0.01, 0.99)});
            }
        }
        std::ranges::stable_sort(variations, std::greater{}, &Variation::win);
        variations.resize(std::min<std::size_t>(variations.size(), count));
        return variations;
    }
};

Analyser::Analyser() = default;
Analyser::~Analyser() = default;

Analyser::Memory& Analyser::memory() {
    if (!memory_) memory_ = std::make_unique<Memory>();
    return *memory_;
}

std::vector<Variation> Analyser::analyse(const Position& position, int count, const TimeUsed& time_used) {
    return memory().rank(position, position.legal_cells(), count, {.time_used = time_used});
}

std::optional<ReviewedMove> Analyser::review(const Position& before, Cell played, const ShouldStop& should_stop) {
    const auto time_used = [&] { return should_stop && should_stop() ? 1.0 : 0.0; };
    const search::Limits limits{.nodes = review_nodes, .time_used = time_used};
    const Variation best = memory().rank(before, before.legal_cells(), 1, limits).front();
    const Variation actual = best.moves.front() == played ? best : memory().rank(before, {played}, 1, limits).front();
    if (time_used() >= 1) return std::nullopt;

    const double win = before.turn() == Side::X ? actual.win : 1 - actual.win;
    ReviewedMove move{before.ply().next(), played, win, best.moves.front(), best.moves};
    if (best.forced_in > 0 && actual.forced_in != best.forced_in) {
        move.verdict = Verdict::MissedWin;
    } else if (actual.forced_in == -1 && best.forced_in != -1) {
        move.verdict = Verdict::Losing;
    } else if (best.win - actual.win >= mistake_fall) {
        move.verdict = Verdict::Mistake;
    }
    return move;
}

}  // namespace inarow::analysis
