#include "engine/search/board.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "engine/prng.hpp"

namespace inarow::search {
namespace {

/// A cache for a longer reach would take 16 MiB or more.
constexpr int longest_cached_reach = 5;
/// This marks an empty cache entry. It cannot be a real one, since no cell is a foul for both sides.
constexpr std::uint8_t unknown_lines = 0xff;

constexpr std::uint64_t turn_key = Prng(~std::uint64_t{0}).next();

constexpr std::uint64_t stone_key(Side side, Square square) {
    return Prng(static_cast<std::uint64_t>(square) * 2 + static_cast<std::uint64_t>(side)).next();
}

constexpr std::uint64_t rules_key(const Rules& rules) {
    return Prng(static_cast<std::uint64_t>(rules.variant), (rules.rows * stride + rules.cols) * stride + rules.k)
        .next();
}

struct RingPlace {
    int ring;
    int shift;
};

constexpr std::array<RingPlace, 4> ring_places(Square square) {
    const auto [row, col] = cell_of(square);
    return {{{row, 2 * col}, {col, 2 * row}, {row - col + max_board_side, 2 * row}, {row + col, 2 * row}}};
}

}  // namespace

/// Changes cells and records their old values for `undo`. It holds the running totals, so that they stay in registers.
class Board::Updater {
public:
    Updater(Board& board, const Frame& frame)
        : board_(board),
          x_table_(board.model_->shapes(Side::X)),
          o_table_(board.model_->shapes(Side::O)),
          next_change_(board.changes_.data() + frame.changes),
          eval_(frame.eval) {}

    void set_shapes(Square square, BothShapes shapes) {
        const BothShapes old = board_.shapes_[square];
        *next_change_++ = {static_cast<std::uint16_t>(square), board_.threats_[square], old};
        const ShapeEntry& old_x = x_table_[old & 0xffff];
        const ShapeEntry& old_o = o_table_[old >> 16];
        const ShapeEntry& x = x_table_[shapes & 0xffff];
        const ShapeEntry& o = o_table_[shapes >> 16];
        eval_.x += x.mover + o.opponent - old_x.mover - old_o.opponent;
        eval_.o += o.mover + x.opponent - old_o.mover - old_x.opponent;
        board_.threats_[square] = static_cast<BothThreats>(x.threats | o.threats << 8);
        board_.shapes_[square] = shapes;
    }

    void set_lines(Square square, int direction, std::uint8_t lines) {
        constexpr BothShapes one_direction = 0x000f'000f;
        const BothShapes spread = (lines | BothShapes{lines} << 12) & one_direction;
        set_shapes(square, (board_.shapes_[square] & ~(one_direction << 4 * direction)) | spread << 4 * direction);
    }

    void finish(Frame& frame) const {
        frame.eval = eval_;
        frame.changes = static_cast<std::size_t>(next_change_ - board_.changes_.data());
    }

private:
    Board& board_;
    const ShapeEntry* x_table_;
    const ShapeEntry* o_table_;
    Change* next_change_;
    BySide<int> eval_;
};

void Board::set(const Position& position, const Model& model) {
    model_ = &model;
    clear(position.rules());
    refresh_all();
    Frame& root = frames_[0];
    turn_ = position.turn();
    root = {.key = rules_key(rules_) ^ (turn_ == Side::O ? turn_key : 0)};
    for (int row = 0; row < rules_.rows; ++row) {
        for (int col = 0; col < rules_.cols; ++col) {
            const auto side = position.at({row, col});
            if (!side) continue;
            root.key ^= stone_key(*side, square_of({row, col}));
            toggle_stone(*side, square_of({row, col}));
        }
    }
    for (const Cell cell : position.moves()) root.our_move = std::exchange(root.their_move, square_of(cell));
    refresh_all();
    root.threats = gather_threats();
}

bool Board::is_foul(Square square) const {
    FoulFinder finder(grid());
    const bool foul = finder.foul(cell_of(square)).has_value();
    foul_nodes_ += finder.nodes();
    return foul;
}

void Board::clear(const Rules& rules) {
    const int reach = reach_of(rules);
    if (rules.variant != rules_.variant || rules.k != rules_.k) {
        line_cache_.assign(reach <= longest_cached_reach ? std::size_t{1} << 4 * reach : 0, unknown_lines);
        changes_.resize(std::size_t{max_ply} * (8 * reach + 1));
    }
    rules_ = rules;
    free_count_ = rules.rows * rules.cols;
    foul_nodes_ = 0;
    height_ = 0;
    frames_[0] = {};
    marks_.fill(edge_mark);
    row_stones_.fill(0);
    shapes_.fill(0);
    threats_.fill(0);
    for (auto& rings : rings_) rings.fill(~std::uint64_t{0});
    for (int row = 0; row < rules.rows; ++row) {
        for (Square square = row * stride; square < row * stride + rules.cols; ++square) {
            marks_[square] = free_mark;
            const auto places = ring_places(square);
            for (int d = 0; d < 4; ++d) rings_[d][places[d].ring] ^= std::uint64_t{3} << places[d].shift;
        }
    }
}

void Board::toggle_stone(Side side, Square square) {
    const bool placing = is_free(square);
    marks_[square] = placing ? mark_of(side) : free_mark;
    free_count_ += placing ? -1 : 1;
    row_stones_[square / stride] ^= 1U << square % stride;
    const std::uint64_t stone = side == Side::X ? 1 : 2;
    const auto places = ring_places(square);
#pragma GCC unroll 4
    for (int d = 0; d < 4; ++d) rings_[d][places[d].ring] ^= stone << places[d].shift;
}

std::uint8_t Board::classify_both(Square square, int direction) const {
    const auto line = [&](Side side) {
        return static_cast<int>(classify(grid(), rules_, side, cell_of(square), directions[direction]));
    };
    return static_cast<std::uint8_t>(line(Side::X) | line(Side::O) << 4);
}

std::uint8_t Board::look_up_lines(Square square, int direction) {
    if (!has_line_cache()) return classify_both(square, direction);
    const int side_bits = 2 * reach_of(rules_);
    const std::uint64_t before = (std::uint64_t{1} << side_bits) - 1;
    const RingPlace place = ring_places(square)[direction];
    const std::uint64_t around = std::rotr(rings_[direction][place.ring], place.shift - side_bits);
    std::uint8_t& lines = line_cache_[(around & before) | (around >> 2 & before << side_bits)];
    if (lines == unknown_lines) lines = classify_both(square, direction);
    return lines;
}

void Board::refresh_all() {
    Frame& root = frames_[0];
    for (Square square = 0; square < rules_.rows * stride; ++square) {
        if (marks_[square] == edge_mark) continue;
        Updater updater(*this, root);
        updater.set_shapes(square, 0);
        for (int d = 0; d < 4 && is_free(square); ++d) updater.set_lines(square, d, look_up_lines(square, d));
        updater.finish(root);
        root.changes = 0;
    }
}

[[gnu::always_inline]] inline void Board::refresh_cached(Updater& updater, Square square) {
    const int side_bits = 2 * reach_of(rules_);
    const std::uint64_t before = (std::uint64_t{1} << side_bits) - 1;
    const std::uint64_t after = before << side_bits;
    const std::uint64_t within_reach = ((std::uint64_t{4} << 2 * side_bits) - 1) & 0x5555'5555'5555'5555;
    const auto places = ring_places(square);
    std::uint8_t* const cache = line_cache_.data();
#pragma GCC unroll 4
    for (int d = 0; d < 4; ++d) {
        // The lowest bits are the first neighbour of the first cell within reach.
        const std::uint64_t cells = std::rotr(rings_[d][places[d].ring], places[d].shift - 2 * side_bits);
        for (std::uint64_t free = (~(cells | cells >> 1) >> side_bits) & within_reach; free != 0; free &= free - 1) {
            const int shift = std::countr_zero(free);
            const Square neighbour = square + ((shift - side_bits) >> 1) * square_steps[d];
            const std::uint64_t around = cells >> shift;
            std::uint8_t& lines = cache[(around & before) | (around >> 2 & after)];
            if (lines == unknown_lines) [[unlikely]] {
                lines = classify_both(neighbour, d);
            }
            updater.set_lines(neighbour, d, lines);
        }
    }
}

[[gnu::always_inline]] inline void Board::refresh_uncached(Updater& updater, Square square) {
    const int reach = reach_of(rules_);
    for (int d = 0; d < 4; ++d) {
        for (int distance = -reach; distance <= reach; ++distance) {
            const Cell cell = step(cell_of(square), directions[d], distance);
            if (grid()[cell] == free_mark) updater.set_lines(square_of(cell), d, classify_both(square_of(cell), d));
        }
    }
}

Board::BothThreats Board::gather_threats() const {
    std::uint64_t all = 0;
    for (Square half = 0; half < rules_.cols; half += 16) {
        for (Square first = half; first < rules_.rows * stride; first += stride) {
            all |= four_threats(first) | four_threats(first + 4) | four_threats(first + 8) | four_threats(first + 12);
        }
    }
    all |= all >> 32;
    return static_cast<BothThreats>(all | all >> 16);
}

std::uint64_t Board::key_after(Square square) const {
    return key() ^ turn_key ^ stone_key(turn_, square);
}

void Board::play(Square square) {
    assert(is_free(square) && height_ < max_ply);
    Updater updater(*this, frame());
    Frame& next = frames_[height_ + 1];
    next.key = key_after(square);
    next.our_move = their_move();
    next.their_move = square;
    ++height_;

    toggle_stone(turn_, square);
    turn_ = other(turn_);
    updater.set_shapes(square, 0);
    if (has_line_cache()) {
        refresh_cached(updater, square);
    } else {
        refresh_uncached(updater, square);
    }
    updater.finish(next);
    next.threats = gather_threats();
}

void Board::undo() {
    turn_ = other(turn_);
    toggle_stone(turn_, their_move());
    const Change* const end = changes_.data() + frame().changes;
    --height_;
    // One move changes no square twice, so the order does not matter.
    for (const Change* change = changes_.data() + frame().changes; change != end; ++change) {
        const Change old = *change;
        shapes_[old.square] = old.shapes;
        threats_[old.square] = old.threats;
    }
}

void Board::pass() {
    Frame& top = frames_[height_];
    top.key ^= turn_key;
    std::swap(top.our_move, top.their_move);
    turn_ = other(turn_);
}

int Board::evaluate() const {
    const int initiative = model_->initiative[initiative_of(threats(turn_), threats(other(turn_)))];
    return (frame().eval[turn_] + initiative) / (weight_unit / score_unit);
}

}  // namespace inarow::search
