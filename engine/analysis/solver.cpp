#include "engine/analysis/solver.hpp"

#include <algorithm>

#include "engine/search/ordering.hpp"
#include "engine/search/score.hpp"

namespace inarow::analysis {
namespace {

/// A search with this effort never runs out of it, and so tries every move.
constexpr int exhaustive = UINT8_MAX;
/// With this few free cells, trying everything is quicker than choosing.
constexpr int few_cells = 12;
/// With this few, it is worth a try once a selective search has failed.
constexpr int small_board_cells = 25;
constexpr int small_board_effort = 18;
constexpr int greatest_effort = 90;
constexpr int effort_step = 2;

// What an attack takes from the effort, besides a cost for each doubling of its rank.
constexpr int threat_cost = 2;
constexpr int other_cost = 7;
constexpr int rank_cost = 2;
/// An attack that threatens no run of fours can be answered anywhere, so it costs this much more.
constexpr int quiet_cost = 9;
constexpr int hinted_quiet_cost = 3;
/// A selective search ignores a move whose shape is worth less than an open two.
constexpr int least_shape_value = 6;

constexpr std::int64_t full_vcf_nodes = 4000;
/// A position has two entries in the table: one for each side as the attacker.
constexpr std::uint64_t defender_key = 0xc2b2'ae3d'27d4'eb4f;

int next_effort(int effort, int free_cells) {
    const bool is_small = free_cells <= few_cells || (free_cells <= small_board_cells && effort >= small_board_effort);
    return is_small ? exhaustive : effort + effort_step;
}

int attack_cost(search::Threats threats, int rank) {
    const int cost = (threats & (search::threat::four | search::threat::open_three)) != 0 ? threat_cost : other_cost;
    return cost + rank_cost * search::log2_sixteenths(rank + 1) / 16;
}

}  // namespace

Solution Solver::solve(Budget& budget, int within, std::optional<std::uint64_t> twin) {
    if (within < 1) return {.is_disproven = true};
    if (has_five(board_, board_.turn())) return {1, winning_square(board_, board_.turn())};
    budget_ = &budget;
    const auto solution = [&] {
        const ProofTable::Entry entry = table_.find(board_.key());
        return entry.proves(within) ? Solution{entry.won_in, entry.move} : Solution{};
    };
    if (!solution()) VcfSearch(board_, mover_, table_, budget, VcfSearch::Scope::Quick).run(within);

    for (int effort = 0; !solution() && !budget.is_spent(); effort = next_effort(effort, board_.free_count())) {
        // Only a four wins in two moves, so there is little to try.
        if (within <= 2) effort = exhaustive;
        if (effort > greatest_effort && effort != exhaustive) break;
        const int won_in = attack({effort, within, twin ? *twin ^ board_.key() : 0});
        if (effort == exhaustive && won_in == 0) return {.is_disproven = !budget.is_spent()};
        if (effort == 0 && won_in == 0) {
            Budget part(budget, full_vcf_nodes);
            VcfSearch(board_, mover_, table_, part, VcfSearch::Scope::Full).run(within);
        }
    }
    return solution();
}

search::Squares Solver::defences(Budget& budget, int within) {
    budget_ = &budget;
    return find_threat(within).defences;
}

int Solver::attack(const Limits& limits) {
    if (has_five(board_, board_.turn())) return 1;
    if (limits.within < 2 || budget_->is_spent()) return 0;
    const ProofTable::Entry entry = table_.find(board_.key());
    if (entry.proves(limits.within)) return entry.won_in;
    if (entry.has_failed(limits.effort, limits.within)) return 0;

    int won_in = 0;
    if (!entry.has_failed(0, limits.within)) {
        won_in = VcfSearch(board_, mover_, table_, *budget_, VcfSearch::Scope::Quick).run(limits.within);
    }
    if (won_in == 0) won_in = try_attacks(limits);
    if (won_in == 0 && !budget_->is_spent()) table_.store_failure(board_.key(), limits.effort, limits.within);
    return won_in;
}

int Solver::try_attacks(const Limits& limits) {
    const Side us = board_.turn();
    if (has_five(board_, other(us))) {
        for (const Square block : Blocks(board_)) {
            if (const int won_in = try_attack(block, limits, 0, hint(limits) == block)) return won_in;
        }
        return 0;
    }
    const Square first = hint(limits);
    if (const int won_in = try_attack(first, limits, 0, true)) return won_in;
    if (limits.effort < threat_cost) return 0;

    MoveQueue moves;
    list_attacks(moves, limits);
    int rank = 0;
    for (Square square = moves.next(); square != no_square && !budget_->is_spent(); square = moves.next()) {
        if (square == first) continue;
        if (attack_cost(search::threat::four, rank) > limits.effort) break;
        const int cost = attack_cost(board_.threats(us, square), rank++);
        if (cost > limits.effort) continue;
        if (const int won_in = try_attack(square, limits, cost, false)) return won_in;
    }
    return 0;
}

int Solver::try_attack(Square square, const Limits& limits, int cost, bool is_hinted) {
    if (!board_.may_play(board_.turn(), square)) return 0;
    table_.prefetch(board_.key_after(square) ^ defender_key);
    mover_.play(square, *budget_);
    const int effort = limits.effort == exhaustive ? exhaustive : limits.effort - cost;
    const int rest = defend({effort, limits.within - 1, limits.twin_offset}, is_hinted);
    board_.undo();
    if (rest == 0) return 0;
    table_.store_proof(board_.key(), rest + 1, square);
    return rest + 1;
}

Square Solver::hint(const Limits& limits) const {
    if (const auto twin = table_.find(board_.key() ^ limits.twin_offset); twin.proves(limits.within)) return twin.move;
    if (hints_ == nullptr) return no_square;
    const auto entry = hints_->find(board_.key());
    return search::is_win(entry.score) && entry.bound != search::Bound::Upper ? entry.move : no_square;
}

void Solver::list_attacks(MoveQueue& moves, const Limits& limits) const {
    namespace threat = search::threat;
    const Side us = board_.turn();
    const auto add = [&](Square square) { moves.add(square, attack_value(board_, square)); };
    if (limits.within == 2) return board_.for_each_threat(us, threat::four, add);
    if (limits.effort == exhaustive) {
        const search::Squares squares = free_squares(board_);
        const auto is_alive = [&](Square square) { return board_.shape(us, square) != 0; };
        if (std::ranges::any_of(squares, is_alive)) std::ranges::for_each(squares, add);
        return;
    }
    if ((board_.threats(other(us)) & threat::double_four) != 0) {
        // Against an open three, only a four or a block can keep the attack going.
        board_.for_each_threat(us, threat::four, add);
        board_.for_each_threat(other(us), threat::four, [&](Square square) {
            if ((board_.threats(us, square) & threat::four) == 0) add(square);
        });
        return;
    }
    if (limits.effort < other_cost || limits.within == 3) {
        return board_.for_each_threat(us, threat::four | threat::open_three, add);
    }
    for (const Square square : free_squares(board_)) {
        if (shape_value(board_.shape(us, square)) >= least_shape_value) add(square);
    }
}

Solver::Threat Solver::find_threat(int within) {
    Threat threat;
    if (has_five(board_, other(board_.turn()))) {
        threat.won_in = 1;
        for (const Square block : Blocks(board_)) threat.defences.push_back(block);
        return threat;
    }
    Zone zone;
    board_.pass();
    threat.won_in = VcfSearch(board_, mover_, table_, *budget_, VcfSearch::Scope::Quick, &zone).run(within);
    board_.pass();
    const bool anywhere = threat.won_in == 0 || zone.is_whole_board;
    return {threat.won_in, anywhere ? free_squares(board_) : zone.squares.list(board_.rules().rows)};
}

int Solver::defend(Limits limits, bool is_hinted) {
    const Side us = board_.turn();
    if (has_five(board_, us) || !has_legal_move(board_)) return 0;
    const std::uint64_t key = board_.key() ^ defender_key;
    const ProofTable::Entry entry = table_.find(key);
    if (entry.proves(limits.within)) return entry.won_in;
    if (entry.has_failed(limits.effort, limits.within)) return 0;
    const auto fail = [&, effort = limits.effort](Square defence) {
        if (!budget_->is_spent()) table_.store_failure(key, effort, limits.within, defence);
        return 0;
    };

    // Step 1. Find the threat. Every move that is not among its defences loses to it.
    const Threat threat = find_threat(limits.within);

    // Step 2. A quiet attack is followed up only if it would win against a pass. That proof guides the others.
    std::optional<std::uint64_t> pass_key;
    if (threat.won_in == 0 && limits.effort != exhaustive) {
        limits.effort -= is_hinted ? hinted_quiet_cost : quiet_cost;
        if (limits.effort < 0) return fail(no_square);
        board_.pass();
        pass_key = board_.key();
        const int won_in = attack({limits.effort * 2 / 3, limits.within, limits.twin_offset});
        board_.pass();
        if (won_in == 0) return fail(no_square);
    }

    // Step 3. Try every defence, starting with the one that held last time.
    MoveQueue moves;
    for (const Square square : threat.defences) {
        moves.add(square, square == entry.move ? MoveQueue::highest_value : defence_value(board_, square));
    }
    int longest = threat.won_in;
    for (Square square = moves.next(); square != no_square; square = moves.next()) {
        if (!board_.may_play(us, square)) continue;
        const int won_in = try_defence(square, limits, pass_key);
        if (won_in == 0) return fail(square);
        longest = std::max(longest, won_in);
    }
    table_.store_proof(key, longest, no_square);
    return longest;
}

int Solver::try_defence(Square square, Limits limits, std::optional<std::uint64_t> pass_key) {
    const Side us = board_.turn();
    const std::uint64_t key_before = board_.key();
    const bool is_forced = has_five(board_, other(us));
    table_.prefetch(board_.key_after(square));
    mover_.play(square, *budget_);
    if (!is_forced && has_five(board_, us)) {
        // After a four and its block, the twin is the position without the two.
        const Blocks blocks(board_);
        if (!blocks.empty()) limits.twin_offset ^= key_before ^ board_.key_after(*blocks.begin());
    } else if (pass_key) {
        limits.twin_offset = *pass_key ^ board_.key();
    }
    const int won_in = attack(limits);
    board_.undo();
    return won_in;
}

}  // namespace inarow::analysis
