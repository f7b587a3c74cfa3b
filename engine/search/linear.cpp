#include "engine/search/linear.hpp"

#include <algorithm>
#include <vector>

#include "engine/search/board.hpp"
#include "engine/search/linear_weights.hpp"

namespace inarow::search {
namespace {

std::int16_t to_eval(int weight) {
    return static_cast<std::int16_t>(std::clamp(weight, -INT16_MAX, INT16_MAX));
}

std::int8_t to_policy(int weight) {
    return static_cast<std::int8_t>(std::clamp(weight * policy_unit / weight_unit, -127, 127));
}

struct ShapeEntry {
    std::int16_t mover = 0;  ///< This and `opponent` are in weight units.
    std::int16_t opponent = 0;
    std::int8_t attack = 0;  ///< This and `defence` are in policy units.
    std::int8_t defence = 0;
};

std::vector<ShapeEntry> sum_shapes(bool has_fouls) {
    std::vector<ShapeEntry> table(std::size_t{1} << 16);
    for (std::size_t index = 0; index < table.size(); ++index) {
        const auto shape = static_cast<Shape>(index);
        int mover = 0;
        int opponent = 0;
        int attack = 0;
        int defence = 0;
        // A cell that its side may not play counts as an occupied one.
        shape_features((threats_of(shape, has_fouls) & threat::maybe_foul) != 0 ? Shape{0} : shape, [&](int feature) {
            mover += linear_weights.mover[feature];
            opponent += linear_weights.opponent[feature];
            attack += linear_weights.attack[feature];
            defence += linear_weights.defence[feature];
        });
        table[index] = {to_eval(mover), to_eval(opponent), to_policy(attack), to_policy(defence)};
    }
    return table;
}

/// The table is indexed by `Shape`.
template <bool HasFouls>
const ShapeEntry* shape_table() {
    static const std::vector<ShapeEntry> table = sum_shapes(HasFouls);
    return table.data();
}

const std::int16_t* initiative_table() {
    static const std::vector<std::int16_t> table = [] {
        std::vector<std::int16_t> sums;
        for (int initiative = 0; initiative < 1 << initiative_bits; ++initiative) {
            int sum = 0;
            initiative_features(initiative, [&](int feature) { sum += linear_weights.initiative[feature]; });
            sums.push_back(to_eval(sum));
        }
        return sums;
    }();
    return table.data();
}

class LinearEvaluator final : public Evaluator {
public:
    explicit LinearEvaluator(const Board& board)
        : shapes_{board.rules().variant == Variant::Renju ? shape_table<true>() : shape_table<false>(),
                  shape_table<false>()} {
        add_board(sums_[0], board, -1);
        for (int feature = 0; feature < distance_weight_count; ++feature) {
            from_their_move_[feature] = to_policy(linear_weights.from_their_move[feature]);
            from_our_move_[feature] = to_policy(linear_weights.from_our_move[feature]);
        }
    }

    void set_root(const Board& board) override { add_board(sums_[0], board, 1); }

    void catch_up(const Board& board, std::size_t kept) override {
        for (std::size_t index = kept; index < board.height(); ++index) {
            BySide<int> sums = sums_[index];
            for (const Board::Change& change : board.changes(index)) {
                add(sums, change.new_shapes & 0xffff, change.new_shapes >> 16, 1);
                add(sums, change.old_shapes & 0xffff, change.old_shapes >> 16, -1);
            }
            sums_[index + 1] = sums;
        }
    }

    int evaluate(const Board& board) override {
        return (sums_[board.height()][board.turn()] + initiative_[board.initiative()]) / (weight_unit / score_unit);
    }

    Policy policy(const Board& board, const Squares& moves) override {
        const Side us = board.turn();
        Policy policy;
        for (std::size_t i = 0; i < moves.size(); ++i) {
            policy[i] = shapes_[us][board.shape(us, moves[i])].attack +
                        shapes_[other(us)][board.shape(other(us), moves[i])].defence +
                        from_their_move_[distance_feature_of(board.their_move(), moves[i])] +
                        from_our_move_[distance_feature_of(board.our_move(), moves[i])];
        }
        return policy;
    }

private:
    void add(BySide<int>& sums, Shape x, Shape o, int sign) const {
        sums.x += sign * (shapes_.x[x].mover + shapes_.o[o].opponent);
        sums.o += sign * (shapes_.o[o].mover + shapes_.x[x].opponent);
    }

    void add_board(BySide<int>& sums, const Board& board, int sign) const {
        for (Square square = 0; square < square_count; ++square) {
            add(sums, board.shape(Side::X, square), board.shape(Side::O, square), sign);
        }
    }

    BySide<const ShapeEntry*> shapes_;
    const std::int16_t* initiative_ = initiative_table();
    std::array<std::int8_t, distance_weight_count> from_their_move_{};
    std::array<std::int8_t, distance_weight_count> from_our_move_{};
    /// There is one pair for each height. Each side's sum assumes that it is to move.
    std::array<BySide<int>, max_ply + 1> sums_{};
};

}  // namespace

std::unique_ptr<Evaluator> linear_evaluator(const Board& empty_board) {
    return std::make_unique<LinearEvaluator>(empty_board);
}

}  // namespace inarow::search
