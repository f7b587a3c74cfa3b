#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <span>

#include "engine/search/moves.hpp"

namespace inarow::search {

/// Returns 16 times the binary logarithm of a positive number, roughly.
constexpr int log2_sixteenths(int number) {
    const int whole = static_cast<int>(std::bit_width(static_cast<unsigned>(number))) - 1;
    return 16 * whole + (number << 4 >> whole) - 16;
}

/// The history, killer and countermove heuristics record which moves have caused cutoffs in one search.
class History {
public:
    History() {
        killers_.fill(no_square);
        for (const Side side : both_sides) countermoves_[side].fill(no_square);
    }

    void update(const Board& board, int ply, int plies_deep, Square best, std::span<const Square> failed) {
        const int amount = std::min(60 * plies_deep * plies_deep + 60, limit / 4);
        adjust(scores_[board.turn()][best], amount);
        for (const Square square : failed) adjust(scores_[board.turn()][square], -amount);
        killers_[ply] = best;
        countermoves_[board.turn()][board.their_move()] = best;
    }

private:
    friend class MovePicker;
    static constexpr int limit = 8192;

    /// The bonus shrinks as the entry nears its limit, so that recent results count most.
    static void adjust(int& entry, int amount) { entry += amount - entry * std::abs(amount) / limit; }

    BySide<std::array<int, square_count>> scores_;
    BySide<std::array<Square, square_count>> countermoves_;
    std::array<Square, max_ply + 1> killers_{};
};

/// Hands out a position's legal candidates, most promising first. Few are usually needed, so it works lazily.
class MovePicker {
public:
    /// `first` comes before all others, if it is legal.
    MovePicker(const Board& board, const History& history, Danger danger, int ply, Square first)
        : board_(board), history_(history), danger_(danger), ply_(ply), first_(first) {}

    /// Returns `no_square` after the last move. The board must be in the position that the picker was made for.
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
            policy_gap_ = top_ - best / packing;
            if (square != first_) return square;
        }
        return no_square;
    }

    /// Returns how far the last move's ordering score lies below the best one, in policy units.
    [[nodiscard]] int policy_gap() const { return policy_gap_; }

private:
    enum class Stage : std::uint8_t { First, List, Rest };
    /// A move is packed as its ordering score, made positive, times this, plus its square.
    static constexpr int packing = 1024;
    static constexpr int history_per_policy = 512;
    /// The killer move and the countermove each get this bonus.
    static constexpr int refutation_bonus = policy_unit;

    void list() {
        const Policy policy(board_);
        const auto& scores = history_.scores_[board_.turn()];
        const Square killer = history_.killers_[ply_];
        const Square countermove = history_.countermoves_[board_.turn()][board_.their_move()];
        std::size_t count = 0;
        for (const Square square : candidates(board_, danger_)) {
            const int history_bonus = scores[square] / history_per_policy + (square == killer ? refutation_bonus : 0) +
                                      (square == countermove ? refutation_bonus : 0);
            moves_[count++] = (packing + policy(square) + history_bonus) * packing + square;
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
    int policy_gap_ = 0;
    std::size_t count_ = 0;
    std::array<int, std::size_t{max_board_side} * max_board_side> moves_;
};

}  // namespace inarow::search
