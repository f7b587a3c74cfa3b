#include "engine/network/evaluator.hpp"

#include <algorithm>

#include "engine/search/board.hpp"

namespace inarow::network {
namespace {

using search::Board;
using search::max_ply;
using search::Square;

constexpr std::size_t max_updates = std::size_t{longest_reach} * 2 * 4;

/// A cell's channels are never overwritten: a move gives it a new slot, and taking the move back restores the old one.
class NetworkEvaluator final : public search::Evaluator {
public:
    NetworkEvaluator(const Board& board, const Weights& weights, const Kernels& kernels)
        : kernels_(kernels),
          weights_{&weights.of(board.rules().variant, Side::X), &weights.of(board.rules().variant, Side::O)},
          reach_(search::reach_of(board.rules())),
          block_rows_((board.rules().rows + block_side - 1) / block_side),
          block_cols_((board.rules().cols + block_side - 1) / block_side) {
        for (Square square = 0; square < search::square_count; ++square) {
            const auto [row, col] = search::cell_of(square);
            block_of_[square] = static_cast<std::uint8_t>(row / block_side * block_cols_ + col / block_side);
        }
        set_root(board);
        for (const Side side : both_sides) empty_totals_[side] = kernels_.totals(view(side, 0));
    }

    void set_root(const Board& board) override {
        std::fill_n(blocks_.begin(), block_rows_ * block_cols_, Channels{});
        std::uint16_t slot = 0;
        for (Square square = 0; square < search::square_count; ++square) {
            if (!board.is_free(square)) continue;
            const Channels cell = embed(board, square);
            auto& block = blocks_[block_of_[square]].values;
            for (int i = 0; i < channels; ++i) {
                const auto clipped = std::clamp<std::int16_t>(cell.values[i], 0, cell_ceiling << cell_bits);
                block[i] = static_cast<std::int16_t>(block[i] + clipped);
            }
            slots_[slot] = cell;
            slot_of_[square] = slot++;
        }
        slots_used_[0] = slot;
    }

    void catch_up(const Board& board, std::size_t kept) override {
        for (std::size_t slot = slots_used_[height_]; slot-- > slots_used_[kept];) {
            slot_of_[replaced_[slot].square] = replaced_[slot].slot;
        }
        for (height_ = kept; height_ < board.height(); ++height_) {
            const Board::Move& move = board.move(height_);
            reach_ == longest_reach ? play<longest_reach>(move) : play<longest_reach - 1>(move);
        }
    }

    int evaluate(const Board& board) override {
        const std::int64_t log_odds = kernels_.value(view(board.turn(), board.initiative()));
        return static_cast<int>(log_odds * search::score_unit >> (hidden_bits + weight_bits));
    }

    search::Policy policy(const Board& board, const search::Squares& moves) override {
        std::array<const Channels*, search::max_cells> cells;
        for (std::size_t i = 0; i < moves.size(); ++i) cells[i] = &slots_[slot_of_[moves[i]]];
        search::Policy policy;
        std::array<int, max_blocks> by_block;
        kernels_.policy(view(board.turn(), board.initiative()), {cells.data(), moves.size()}, policy.data(),
                        by_block.data());
        const SideWeights& weights = *weights_[board.turn()];
        const Square their_move = board.their_move();
        const Square our_move = board.our_move();
        for (std::size_t i = 0; i < moves.size(); ++i) {
            const int log_odds = ((policy[i] + by_block[block_of_[moves[i]]]) >> cell_bits) +
                                 weights.from_their_move[search::distance_feature_of(their_move, moves[i])] +
                                 weights.from_our_move[search::distance_feature_of(our_move, moves[i])];
            policy[i] = log_odds * search::policy_unit >> hidden_bits;
        }
        return policy;
    }

private:
    static constexpr std::size_t max_slots = search::max_cells + max_ply * max_updates;

    struct Replaced {
        std::uint16_t square;
        std::uint16_t slot;
    };

    [[nodiscard]] Channels embed(const Board& board, Square square) const {
        Channels cell{};
        for (int direction = 0; direction < 4; ++direction) {
            const BySide<Pattern> patterns = patterns_at(board.rings(), reach_, square, direction);
            const auto& x = weights_.x->embeddings[patterns.x].values;
            const auto& o = weights_.o->embeddings[patterns.o].values;
            for (int i = 0; i < lanes; ++i) {
                cell.values[i] = static_cast<std::int16_t>(cell.values[i] + x[i] + o[lanes + i]);
                cell.values[lanes + i] = static_cast<std::int16_t>(cell.values[lanes + i] + x[lanes + i] + o[i]);
            }
        }
        return cell;
    }

    [[nodiscard]] Blocks blocks_at(std::size_t height) {
        return {&blocks_[height * block_rows_ * block_cols_], block_rows_, block_cols_};
    }

    [[nodiscard]] View view(Side turn, int initiative) {
        return {weights_[turn], turn, blocks_at(height_), &empty_totals_[turn], initiative};
    }

    template <int Reach>
    void play(const Board::Move& move) {
        std::array<CellUpdate, max_updates> cells;
        std::size_t count = 0;
        const std::size_t first = slots_used_[height_];
        const search::Stretch stone = search::stone_bits(move.side) << 2 * Reach;
#pragma GCC unroll 4
        for (int d = 0; d < 4; ++d) {
            search::for_each_free_neighbour(move.lines[d], Reach, [&](int distance, search::Stretch around) {
                const Square square = move.square + distance * search::square_steps[d];
                const search::Stretch before = around ^ (stone << 2 * Reach >> 2 * (Reach + distance));
                cells[count] = {slot_of_[square], block_of_[square], patterns_in<Reach>(before),
                                patterns_in<Reach>(around)};
                replaced_[first + count] = {static_cast<std::uint16_t>(square), slot_of_[square]};
                slot_of_[square] = static_cast<std::uint16_t>(first + count++);
            });
        }
        slots_used_[height_ + 1] = first + count;
        kernels_.update({{weights_.x->embeddings.data(), weights_.o->embeddings.data()},
                         slots_.data(),
                         &slots_[first],
                         {cells.data(), count},
                         {slot_of_[move.square], block_of_[move.square]},
                         blocks_at(height_),
                         blocks_at(height_ + 1).sums});
    }

    // The large arrays are left uninitialised, so that only the part in use takes memory.
    std::array<Channels, max_slots> slots_;
    std::array<Channels, std::size_t{max_blocks} * (max_ply + 1)> blocks_;
    BySide<Totals> empty_totals_;
    const Kernels& kernels_;
    BySide<const SideWeights*> weights_;
    std::size_t height_ = 0;
    std::array<std::size_t, max_ply + 1> slots_used_{};
    int reach_;
    int block_rows_;
    int block_cols_;
    std::array<Replaced, max_slots> replaced_;
    std::array<std::uint16_t, search::square_count> slot_of_{};
    std::array<std::uint8_t, search::square_count> block_of_{};
};

}  // namespace

std::unique_ptr<search::Evaluator> evaluator(const Board& empty_board, const Weights& weights, const Kernels& kernels) {
    return std::make_unique<NetworkEvaluator>(empty_board, weights, kernels);
}

}  // namespace inarow::network
