#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

#include "engine/search/moves.hpp"

namespace inarow::search {

/// Which moves have refuted others so far in one search.
class History {
public:
    History() {
        killers_.fill(no_square);
        for (const Side side : both_sides) counters_[side].fill(no_square);
    }

    void reward(const Board& board, int ply, int plies_deep, Square best, std::span<const Square> failed) {
        const int amount = std::min(60 * plies_deep * plies_deep + 60, limit / 4);
        adjust(merits_[board.turn()][best], amount);
        for (const Square square : failed) adjust(merits_[board.turn()][square], -amount);
        killers_[ply] = best;
        counters_[board.turn()][board.their_move()] = best;
    }

private:
    friend class MovePicker;
    static constexpr int limit = 8192;

    /// Shrinks as the merit nears its limit, so that recent results count most.
    static void adjust(int& merit, int amount) { merit += amount - merit * std::abs(amount) / limit; }

    BySide<std::array<int, square_count>> merits_;
    BySide<std::array<Square, square_count>> counters_;
    std::array<Square, max_ply + 1> killers_{};
};

/// Hands out a position's legal candidates, most promising first. Few are usually needed, so it works lazily.
class MovePicker {
public:
    /// `first` comes before all others, if it is legal.
    MovePicker(const Board& board, const History& history, Danger danger, int ply, Square first)
        : board_(board), history_(history), danger_(danger), ply_(ply), first_(first) {}

    /// `no_square` at the end. The board must be as it was at the start.
    Square next() {
        if (stage_ == Stage::First) {
            stage_ = Stage::List;
            if (board_.may_play(board_.turn(), first_)) return first_;
        }
        if (stage_ == Stage::List) {
            stage_ = Stage::Rest;
            list();
        }
        while (count_ > 0) {
            int best = 0;
            std::size_t where = 0;
            for (std::size_t i = 0; i < count_; ++i) {
                where = moves_[i] > best ? i : where;
                best = std::max(best, moves_[i]);
            }
            moves_[where] = moves_[--count_];
            const Square square = best % packing;
            if (!board_.may_play(board_.turn(), square)) continue;
            top_ = std::max(top_, best / packing);
            shortfall_ = top_ - best / packing;
            if (square != first_) return square;
        }
        return no_square;
    }

    /// How much less promising the last move was than the most promising, in promise units.
    [[nodiscard]] int shortfall() const { return shortfall_; }

private:
    enum class Stage : std::uint8_t { First, List, Rest };
    /// A move is its promise, made positive, times this, plus its square.
    static constexpr int packing = 1024;
    static constexpr int merit_per_promise = 512;
    /// For the last refutation at this ply, and for the last one of the opponent's move.
    static constexpr int refutation_bonus = promise_unit;

    void list() {
        const Promise promise(board_);
        const auto& merits = history_.merits_[board_.turn()];
        const Square killer = history_.killers_[ply_];
        const Square counter = history_.counters_[board_.turn()][board_.their_move()];
        std::size_t count = 0;
        for (const Square square : candidates(board_, danger_)) {
            const int learnt = merits[square] / merit_per_promise + (square == killer ? refutation_bonus : 0) +
                               (square == counter ? refutation_bonus : 0);
            moves_[count++] = (packing + promise(square) + learnt) * packing + square;
        }
        count_ = count;
    }

    const Board& board_;
    const History& history_;
    Danger danger_;
    int ply_;
    Square first_;
    Stage stage_ = Stage::First;
    int top_ = 0;
    int shortfall_ = 0;
    std::size_t count_ = 0;
    std::array<int, std::size_t{max_board_side} * max_board_side> moves_;
};

}  // namespace inarow::search
