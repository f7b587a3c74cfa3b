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

/// The table is indexed by `Shape`, and built on first use.
template <bool HasFouls>
const Threats* threat_table() {
    static const std::vector<Threats> table = [] {
        std::vector<Threats> threats(std::size_t{1} << 16);
        for (std::size_t shape = 0; shape < threats.size(); ++shape) {
            threats[shape] = threats_of(static_cast<Shape>(shape), HasFouls);
        }
        return threats;
    }();
    return table.data();
}

/// The stretch starts `reach` short of a cell. Its neighbours without the cell itself index the cache of lines.
constexpr std::size_t neighbours_in(Stretch stretch, int reach) {
    const Stretch before = (Stretch{1} << 2 * reach) - 1;
    return (stretch & before) | (stretch >> 2 & before << 2 * reach);
}

}  // namespace

/// Changes cells and records their old values for `undo`. It holds the pointers, so that they stay in registers.
class Board::Updater {
public:
    Updater(Board& board, const Frame& frame)
        : board_(board), threats_(board.threats_of_shapes_), next_change_(board.changes_.data() + frame.changes) {}

    void set_shapes(Square square, BothShapes shapes) {
        *next_change_++ = {static_cast<std::uint16_t>(square), board_.threats_[square], board_.shapes_[square], shapes};
        board_.threats_[square] = static_cast<BothThreats>(threats_.x[shapes & 0xffff] | threats_.o[shapes >> 16] << 8);
        board_.shapes_[square] = shapes;
    }

    void set_lines(Square square, int direction, std::uint8_t lines) {
        constexpr BothShapes one_direction = 0x000f'000f;
        const BothShapes spread = (lines | BothShapes{lines} << 12) & one_direction;
        set_shapes(square, (board_.shapes_[square] & ~(one_direction << 4 * direction)) | spread << 4 * direction);
    }

    void finish(Frame& frame) const { frame.changes = static_cast<std::size_t>(next_change_ - board_.changes_.data()); }

private:
    Board& board_;
    BySide<const Threats*> threats_;
    Change* next_change_;
};

void Board::set(const Position& position, const Model& model) {
    model_ = model;
    clear(position.rules());
    refresh_all();
    evaluator_ = model.evaluator_for(*this);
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
    evaluator_->set_root(*this);
}

Evaluator& Board::evaluator() const {
    evaluator_->catch_up(*this, std::exchange(evaluated_height_, height_));
    return *evaluator_;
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
    threats_of_shapes_.o = threat_table<false>();
    threats_of_shapes_.x = rules.variant == Variant::Renju ? threat_table<true>() : threat_table<false>();
    height_ = 0;
    evaluated_height_ = 0;
    frames_[0] = {};
    marks_.fill(edge_mark);
    row_stones_.fill(0);
    shapes_.fill(0);
    threats_.fill(0);
    rings_ = Rings(rules);
    for (int row = 0; row < rules.rows; ++row) std::fill_n(&marks_[square_of({row, 0})], rules.cols, free_mark);
}

void Board::toggle_stone(Side side, Square square) {
    const bool placing = is_free(square);
    marks_[square] = placing ? mark_of(side) : free_mark;
    free_count_ += placing ? -1 : 1;
    row_stones_[square / stride] ^= 1U << square % stride;
    rings_.toggle(side, square);
}

std::uint8_t Board::classify_both(Square square, int direction) const {
    const auto line = [&](Side side) {
        return static_cast<int>(classify(grid(), rules_, side, cell_of(square), directions[direction]));
    };
    return static_cast<std::uint8_t>(line(Side::X) | line(Side::O) << 4);
}

std::uint8_t Board::look_up_lines(Square square, int direction) {
    if (!has_line_cache()) return classify_both(square, direction);
    const int reach = reach_of(rules_);
    std::uint8_t& lines = line_cache_[neighbours_in(rings_.from(square, direction, reach), reach)];
    if (lines == unknown_lines) lines = classify_both(square, direction);
    return lines;
}

void Board::refresh_all() {
    for (Square square = 0; square < rules_.rows * stride; ++square) {
        if (marks_[square] == edge_mark) continue;
        Updater updater(*this, frames_[0]);
        updater.set_shapes(square, 0);
        for (int d = 0; d < 4 && is_free(square); ++d) updater.set_lines(square, d, look_up_lines(square, d));
    }
}

[[gnu::always_inline]] inline void Board::refresh_cached(Updater& updater, Move& move, int reach) {
    const Square square = move.square;
    std::uint8_t* const cache = line_cache_.data();
#pragma GCC unroll 4
    for (int d = 0; d < 4; ++d) {
        move.lines[d] = rings_.from(square, d, 2 * reach);
        for_each_free_neighbour(move.lines[d], reach, [&](int distance, Stretch around) {
            const Square neighbour = square + distance * square_steps[d];
            std::uint8_t& lines = cache[neighbours_in(around, reach)];
            if (lines == unknown_lines) [[unlikely]] {
                lines = classify_both(neighbour, d);
            }
            updater.set_lines(neighbour, d, lines);
        });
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

    next.move.square = square;
    next.move.side = turn_;
    toggle_stone(turn_, square);
    turn_ = other(turn_);
    updater.set_shapes(square, 0);
    // With a constant reach, five in a row gets code of its own.
    if (const int reach = reach_of(rules_); reach == 4) {
        refresh_cached(updater, next.move, 4);
    } else if (reach == 5) {
        refresh_cached(updater, next.move, 5);
    } else if (has_line_cache()) {
        refresh_cached(updater, next.move, reach);
    } else {
        refresh_uncached(updater, square);
    }
    updater.finish(next);
    next.threats = gather_threats();
}

void Board::undo() {
    turn_ = other(turn_);
    toggle_stone(turn_, their_move());
    --height_;
    evaluated_height_ = std::min(evaluated_height_, height_);
    // One move changes no square twice, so the order does not matter.
    for (const Change change : changes(height_)) {
        shapes_[change.square] = change.old_shapes;
        threats_[change.square] = change.old_threats;
    }
}

void Board::pass() {
    Frame& top = frames_[height_];
    top.key ^= turn_key;
    std::swap(top.our_move, top.their_move);
    turn_ = other(turn_);
}

}  // namespace inarow::search
