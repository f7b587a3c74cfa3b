#include "engine/renju.hpp"

#include <algorithm>
#include <array>

namespace inarow {
namespace {

constexpr char black_mark = mark_of(Side::X);
/// A proof that took fewer nodes is quicker to find again than to store.
constexpr std::int64_t least_nodes_to_cache = 6;
/// The limit keeps a look-up cheaper than a node.
constexpr std::size_t cached_proofs_per_cell = 8;

constexpr std::size_t bit_of(Cell cell) {
    const int index = cell.row * max_board_side + cell.col;
    return static_cast<std::size_t>(index);
}

}  // namespace

/// What a black stone makes along one line. Places on the line are offsets from that stone.
struct FoulFinder::Run {
    int length = 1;
    int fours = 0;
    /// A stone on one of these places would make a straight four, so the run may be a three.
    std::array<int, 2> extensions{};
    int extension_count = 0;
    /// Nothing outside these places was read.
    int first = 0;
    int last = 0;
};

/// What a black stone makes, as far as that can be told without recursion.
struct FoulFinder::Move {
    Cell cell;
    std::array<Run, directions.size()> runs;
    bool five = false;
    std::optional<Foul> foul;
    int possible_threes = 0;
    int extension_count = 0;

    [[nodiscard]] bool needs_search() const { return !five && !foul && possible_threes >= 2; }
};

/// A move that would turn one of its parent's runs into a straight four.
struct FoulFinder::Extension {
    std::size_t direction = 0;
    Move move;
};

char FoulFinder::mark_at(Cell cell) const {
    const char mark = grid_[cell];
    return mark == free_mark && trial_stones_[bit_of(cell)] ? black_mark : mark;
}

FoulFinder::Run FoulFinder::read_run(Cell cell, Direction direction) const {
    Run run;
    const auto read = [&](int place) {
        run.first = std::min(run.first, place);
        run.last = std::max(run.last, place);
        return mark_at(step(cell, direction, place));
    };
    const auto next_non_black = [&](int place, int sign) {
        place += sign;
        while (read(place) == black_mark) place += sign;
        return place;
    };
    const auto completes_five = [&](int place, int sign) {
        return read(place) == free_mark && read(place + sign) != black_mark;
    };

    const int before = next_non_black(0, -1);
    const int after = next_non_black(0, 1);
    run.length = after - before - 1;
    for (const int sign : {-1, 1}) {
        const int end = sign < 0 ? before : after;
        const int other_end = sign < 0 ? after : before;
        if (read(end) != free_mark) continue;
        const int new_end = next_non_black(end, sign);
        const int new_length = sign * (new_end - other_end) - 1;
        run.fours += int{new_length == 5};
        if (new_length == 4 && completes_five(new_end, sign) && completes_five(other_end, -sign)) {
            run.extensions[run.extension_count++] = end;
        }
    }
    // A straight four has two completing points and counts once.
    if (run.length == 4) run.fours = std::min(run.fours, 1);
    return run;
}

FoulFinder::Move FoulFinder::examine(Cell cell) {
    ++nodes_;
    Move move{cell};
    bool overline = false;
    int fours = 0;
    for (std::size_t direction = 0; direction < directions.size(); ++direction) {
        const Run& run = move.runs[direction] = read_run(cell, directions[direction]);
        move.five = move.five || run.length == 5;
        overline = overline || run.length > 5;
        fours += run.fours;
        move.possible_threes += int{run.extension_count > 0};
        move.extension_count += run.extension_count;
    }
    if (!move.five && (overline || fours >= 2)) move.foul = overline ? Foul::Overline : Foul::DoubleFour;
    return move;
}

void FoulFinder::add_support(CellSet& support, const Move& move, std::size_t direction) const {
    for (int place = move.runs[direction].first; place <= move.runs[direction].last; ++place) {
        const Cell cell = step(move.cell, directions[direction], place);
        if (grid_[cell] == free_mark) support[bit_of(cell)] = true;
    }
}

std::optional<FoulFinder::Proof> FoulFinder::prove_without_search(const Move& move) const {
    if (!move.needs_search()) {
        Proof proof{.extends = !move.five && !move.foul};
        for (std::size_t direction = 0; direction < directions.size(); ++direction) {
            add_support(proof.support, move, direction);
        }
        return proof;
    }
    const auto found = cache_.find(bit_of(move.cell));
    if (found == cache_.end()) return std::nullopt;
    for (const CachedProof& cached : found->second) {
        if ((trial_stones_ & cached.proof.support) == cached.trial_stones) return cached.proof;
    }
    return std::nullopt;
}

FoulFinder::Proof FoulFinder::search(const Move& move) {
    const std::int64_t nodes_before = nodes_;
    trial_stones_[bit_of(move.cell)] = true;

    // Two real threes prove a foul, wherever the other lines lead. Fewer than two possible ones disprove it.
    Proof double_three{.extends = false};
    Proof legal{.extends = true};
    int real_threes = 0;
    int possible_threes = move.possible_threes;
    std::array<int, directions.size()> untried{};
    const auto is_open = [&](std::size_t direction) {
        return real_threes < 2 && possible_threes >= 2 && untried[direction] > 0;
    };
    const auto record = [&](std::size_t direction, const Proof& proof) {
        if (proof.extends) {
            ++real_threes;
            untried[direction] = 0;
            double_three.support |= proof.support;
            add_support(double_three.support, move, direction);
        } else {
            possible_threes -= int{--untried[direction] == 0};
            legal.support |= proof.support;
        }
    };

    // Step 1. Settle the extensions that need no search, which is usually enough.
    std::vector<Extension> deferred;
    for (std::size_t direction = 0; direction < directions.size(); ++direction) {
        const Run& run = move.runs[direction];
        untried[direction] = run.extension_count;
        for (int i = 0; i < run.extension_count && is_open(direction); ++i) {
            const Move extension = examine(step(move.cell, directions[direction], run.extensions[i]));
            if (const auto proof = prove_without_search(extension)) {
                record(direction, *proof);
            } else {
                deferred.push_back({direction, extension});
            }
        }
    }

    // Step 2. Search the others, starting with those that branch least.
    while (!deferred.empty()) {
        const auto next = std::ranges::min_element(deferred, {}, [&](const Extension& extension) {
            return extension.move.extension_count + 4 * untried[extension.direction];
        });
        if (is_open(next->direction)) {
            const auto cached = prove_without_search(next->move);
            record(next->direction, cached ? *cached : search(next->move));
        }
        deferred.erase(next);
    }

    // Step 3. A legal move rests on all of its lines, since any of them could have made a five or a foul.
    trial_stones_[bit_of(move.cell)] = false;
    for (std::size_t direction = 0; direction < directions.size() && real_threes < 2; ++direction) {
        add_support(legal.support, move, direction);
    }
    const Proof& proof = real_threes >= 2 ? double_three : legal;
    if (nodes_ - nodes_before >= least_nodes_to_cache) remember(move.cell, proof);
    return proof;
}

void FoulFinder::remember(Cell cell, const Proof& proof) {
    std::vector<CachedProof>& proofs = cache_[bit_of(cell)];
    if (proofs.size() == cached_proofs_per_cell) proofs.erase(proofs.begin());
    proofs.push_back({proof, trial_stones_ & proof.support});
}

std::optional<Foul> FoulFinder::foul(Cell cell) {
    const Move move = examine(cell);
    if (!move.needs_search()) return move.foul;
    const auto cached = prove_without_search(move);
    return (cached ? *cached : search(move)).extends ? std::nullopt : std::optional(Foul::DoubleThree);
}

bool FoulFinder::has_legal_cell() {
    // This runs after each of o's moves, so it searches only if no cell is legal at first sight.
    std::vector<Cell> unclear;
    for (int row = 0; row < grid_.rows; ++row) {
        for (int col = 0; col < grid_.cols; ++col) {
            if (grid_[{row, col}] != free_mark) continue;
            const Move move = examine({row, col});
            if (move.needs_search()) {
                unclear.push_back(move.cell);
            } else if (!move.foul) {
                return true;
            }
        }
    }
    return std::ranges::any_of(unclear, [&](Cell cell) { return !foul(cell); });
}

}  // namespace inarow
