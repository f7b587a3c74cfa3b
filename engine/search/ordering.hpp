#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstdlib>
#include <span>
#include <utility>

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
        while (next_ < count_) {
            if (next_ == likely_) likely_ = count_;
            int best = INT_MIN;
            std::size_t where = 0;
            for (std::size_t i = next_; i < likely_; ++i) {
                where = moves_[i] > best ? i : where;
                best = std::max(best, moves_[i]);
            }
            moves_[where] = moves_[next_++];
            const Square square = best & ((1 << square_bits) - 1);
            if (!board_.may_play(board_.turn(), square)) continue;
            top_ = std::max(top_, best >> square_bits);
            policy_gap_ = top_ - (best >> square_bits);
            if (square != first_) return square;
        }
        return no_square;
    }

    /// Returns how far the last move's ordering score lies below the best one, in policy units.
    [[nodiscard]] int policy_gap() const { return policy_gap_; }

private:
    enum class Stage : std::uint8_t { First, List, Rest };
    /// A move is packed as its ordering score above its square.
    static constexpr int square_bits = 10;
    static constexpr int likely_gap = 4 * policy_unit;

    void list() {
        const Squares squares = candidates(board_, danger_);
        const Policy policy = board_.policy(squares);
        const Parameters& tuned = board_.model().parameters;
        const auto& scores = history_.scores_[board_.turn()];
        const Square killer = history_.killers_[ply_];
        const Square countermove = history_.countermoves_[board_.turn()][board_.their_move()];
        count_ = squares.size();
        int best = INT_MIN;
        for (std::size_t i = 0; i < squares.size(); ++i) {
            const Square square = squares[i];
            const int bonus = scores[square] * tuned.history_weight / History::limit +
                              (int{square == killer} + int{square == countermove}) * tuned.refutation_bonus;
            moves_[i] = (policy[i] + bonus) << square_bits | square;
            best = std::max(best, moves_[i]);
        }
        // The likely moves go to the front, so that picking one seldom looks at the rest.
        std::size_t likely = 0;
        for (std::size_t i = 0; i < squares.size(); ++i) {
            const int move = std::exchange(moves_[i], moves_[likely]);
            moves_[likely] = move;
            likely += std::size_t{move >= best - (likely_gap << square_bits)};
        }
        likely_ = likely;
    }

    const Board& board_;
    const History& history_;
    Danger danger_;
    int ply_;
    Square first_;
    Stage stage_ = Stage::First;
    int top_ = INT_MIN;
    int policy_gap_ = 0;
    std::size_t next_ = 0;
    std::size_t likely_ = 0;
    std::size_t count_ = 0;
    std::array<int, max_cells> moves_;
};

}  // namespace inarow::search
