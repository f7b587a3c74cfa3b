#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "engine/position.hpp"
#include "engine/search/evaluator.hpp"
#include "engine/search/model.hpp"
#include "engine/search/rings.hpp"

namespace inarow::search {

/// The most moves that may stand on top of the position that was set.
inline constexpr int max_ply = 120;

/// A position for searching. It knows what a stone of either side would make on every free cell, and keeps that up to
/// date as moves come and go. It does not notice that a game is over: never play a five on it.
class Board {
public:
    /// The low half is x's and the high half is o's.
    using BothShapes = std::uint32_t;
    using BothThreats = std::uint16_t;

    /// What a move did to one square.
    struct Change {
        std::uint16_t square;
        BothThreats old_threats;
        BothShapes old_shapes;
        BothShapes new_shapes;
    };

    struct Move {
        Square square;
        Side side;
        /// The four lines just after the move, from twice the reach short of it. They need `has_line_cache`.
        std::array<Stretch, 4> lines;
    };

    /// The model must suit the rules.
    void set(const Position& position, const Model& model);
    void play(Square square);
    void undo();
    /// Gives the move to the other side. A second call takes that back, and must come before an earlier move's `undo`.
    void pass();

    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] Grid grid() const { return {marks_.data(), rules_.rows, rules_.cols, stride}; }
    [[nodiscard]] const Rings& rings() const { return rings_; }
    [[nodiscard]] Side turn() const { return turn_; }
    [[nodiscard]] int free_count() const { return free_count_; }
    [[nodiscard]] bool is_empty() const { return free_count_ == rules_.rows * rules_.cols; }
    /// Looking lines up in the cache is many times quicker than classifying them.
    [[nodiscard]] bool has_line_cache() const { return !line_cache_.empty(); }

    /// The Zobrist key covers the stones, the side to move and the rules.
    [[nodiscard]] std::uint64_t key() const { return frame().key; }
    [[nodiscard]] std::uint64_t key_after(Square square) const;
    /// The last move and the one before it, or `no_square`.
    [[nodiscard]] Square their_move() const { return frame().their_move; }
    [[nodiscard]] Square our_move() const { return frame().our_move; }

    /// Counts the moves on top of the position that was set. The first of them has the index 0.
    [[nodiscard]] std::size_t height() const { return height_; }
    [[nodiscard]] const Move& move(std::size_t index) const { return frames_[index + 1].move; }
    [[nodiscard]] std::span<const Change> changes(std::size_t index) const {
        return {changes_.data() + frames_[index].changes, changes_.data() + frames_[index + 1].changes};
    }

    /// The mask has one bit for each column.
    [[nodiscard]] std::uint32_t stones_in_row(int row) const { return row_stones_[row]; }
    [[nodiscard]] bool is_free(Square square) const { return marks_[square] == free_mark; }
    [[nodiscard]] bool may_play(Side side, Square square) const {
        return is_free(square) && ((threats(side, square) & threat::maybe_foul) == 0 || !is_foul(square));
    }
    /// Counts the nodes that `may_play` has spent on renju's rule since the board was set.
    [[nodiscard]] std::int64_t foul_nodes() const { return foul_nodes_; }

    [[nodiscard]] Shape shape(Side side, Square square) const {
        return static_cast<Shape>(shapes_[square] >> (side == Side::X ? 0 : 16));
    }
    [[nodiscard]] Threats threats(Side side, Square square) const { return part_of(threats_[square], side); }
    /// Returns every kind of threat that the side could make anywhere.
    [[nodiscard]] Threats threats(Side side) const { return part_of(frame().threats, side); }
    [[nodiscard]] int initiative() const { return initiative_of(threats(turn_), threats(other(turn_))); }

    /// Calls `visit` with each square where the side could make any of `wanted`. It must not play or undo.
    template <class Visit>
    void for_each_threat(Side side, Threats wanted, Visit visit) const {
        if ((threats(side) & wanted) == 0) return;
        const std::uint64_t lanes = (std::uint64_t{wanted} << (side == Side::X ? 0 : 8)) * 0x0001'0001'0001'0001;
        for (Square row = 0; row < rules_.rows * stride; row += stride) {
            for (Square first = row; first < row + rules_.cols; first += 4) {
                if ((four_threats(first) & lanes) == 0) continue;
                for (Square square = first; square < first + 4; ++square) {
                    if ((threats(side, square) & wanted) != 0) visit(square);
                }
            }
        }
    }

    /// Returns the static evaluation for the side to move.
    [[nodiscard]] int evaluate() const { return evaluator().evaluate(*this); }
    /// The squares must be free.
    [[nodiscard]] Policy policy(const Squares& moves) const { return evaluator().policy(*this, moves); }

private:
    struct Frame {
        std::uint64_t key = 0;
        BothThreats threats = 0;
        Square their_move = no_square;
        Square our_move = no_square;
        std::size_t changes = 0;
        Move move{};
    };

    class Updater;

    static constexpr Threats part_of(BothThreats both, Side side) {
        return static_cast<Threats>(side == Side::X ? both : both >> 8);
    }
    [[nodiscard]] const Frame& frame() const { return frames_[height_]; }
    [[nodiscard]] std::uint64_t four_threats(Square first) const {
        std::uint64_t word = 0;
        std::memcpy(&word, &threats_[first], sizeof word);
        return word;
    }

    [[nodiscard]] Evaluator& evaluator() const;
    [[nodiscard]] bool is_foul(Square square) const;
    void clear(const Rules& rules);
    void toggle_stone(Side side, Square square);
    [[nodiscard]] std::uint8_t classify_both(Square square, int direction) const;
    std::uint8_t look_up_lines(Square square, int direction);
    void refresh_all();
    void refresh_cached(Updater& updater, Move& move, int reach);
    void refresh_uncached(Updater& updater, Square square);
    [[nodiscard]] BothThreats gather_threats() const;

    Rules rules_{.k = 0};
    Model model_{};
    BySide<const Threats*> threats_of_shapes_;
    Side turn_ = Side::X;
    int free_count_ = 0;
    mutable std::int64_t foul_nodes_ = 0;

    std::array<char, square_count> marks_{};
    std::array<std::uint32_t, max_board_side> row_stones_{};
    std::array<BothShapes, square_count> shapes_{};
    alignas(16) std::array<BothThreats, square_count> threats_{};
    Rings rings_{};
    /// Both sides' `Line` for each arrangement of a cell's neighbours, filled in as they are met.
    std::vector<std::uint8_t> line_cache_;

    std::array<Frame, max_ply + 1> frames_{};
    std::size_t height_ = 0;
    std::vector<Change> changes_;

    std::unique_ptr<Evaluator> evaluator_;
    /// The evaluator has heard of this many of the present moves.
    mutable std::size_t evaluated_height_ = 0;
};

}  // namespace inarow::search
