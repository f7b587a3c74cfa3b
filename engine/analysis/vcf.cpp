#include "engine/analysis/vcf.hpp"

#include <algorithm>

#include "engine/analysis/move_order.hpp"

namespace inarow::analysis {
namespace {

constexpr int fours_per_quick_search = 24;
/// This keeps a full search's failures apart from the solver's, which mean more.
constexpr std::uint64_t full_vcf_key = 0x5bd1'e995'9e37'79b9;
/// A stone changes what renju's rule says at first sight on at most this many squares, its own included.
constexpr int squares_in_reach = 41;

}  // namespace

int VcfSearch::attack(int within, Square previous) {
    namespace threat = search::threat;
    const Side us = board_.turn();
    if (within < 2 || (board_.threats(us) & threat::four) == 0) return 0;
    const bool full = scope_ == Scope::Full;
    if (full && table_.find(board_.key() ^ full_vcf_key).has_failed(0, within)) return 0;

    MoveQueue fours;
    if (has_five(board_, other(us))) {
        for (const Square block : Blocks(board_)) {
            if ((board_.threats(us, block) & threat::four) != 0) fours.add(block, 0);
        }
    } else {
        // In renju a bare four wins if x may not block it.
        const bool any_four = full || (board_.threats(other(us)) & threat::maybe_foul) != 0;
        const search::Threats linked = within > 2 ? threat::linked_four : 0;
        board_.for_each_threat(us, any_four ? threat::four : linked | threat::double_four, [&](Square square) {
            if (full || previous == no_square || (board_.threats(us, square) & threat::double_four) != 0 ||
                search::shared_direction(previous, square, board_.rules().k - 1) >= 0) {
                fours.add(square, attack_value(board_, square));
            }
        });
    }

    for (Square four = fours.next(); four != no_square; four = fours.next()) {
        if (full ? budget_.is_spent() : ++fours_tried_ > fours_per_quick_search) return 0;
        if (!board_.may_play(us, four)) continue;
        mover_.play(four, budget_);
        const int rest = defend(within - 1, four);
        board_.undo();
        if (rest == 0) continue;
        if (zone_ != nullptr) {
            zone_->squares.add(four);
            // Whether a three is real can depend on a stone far away.
            if ((board_.threats(us, four) & threat::maybe_foul) != 0) zone_->is_whole_board = true;
        }
        table_.store_proof(board_.key(), rest + 1, four);
        return rest + 1;
    }
    if (full && !budget_.is_spent()) table_.store_failure(board_.key() ^ full_vcf_key, 0, within);
    return 0;
}

int VcfSearch::defend(int within, Square four) {
    const Side us = board_.turn();
    if (has_five(board_, us) || !has_five(board_, other(us)) || !has_legal_move(board_)) return 0;
    int longest = 1;
    bool relies_on_foul = false;
    for (const Square block : Blocks(board_)) {
        if (!board_.may_play(us, block)) {
            relies_on_foul = true;
            continue;
        }
        if (within < 2) return 0;
        mover_.play(block, budget_);
        const int won_in = attack(within, four);
        board_.undo();
        if (won_in == 0) return 0;
        longest = std::max(longest, won_in);
    }
    if (zone_ != nullptr) extend_zone(relies_on_foul);
    return longest;
}

/// One more stone could save the defender here in four ways: by stopping a five, by giving them a five of their own,
/// by lifting a foul from the block, or by leaving them no legal move, which is a draw.
void VcfSearch::extend_zone(bool relies_on_foul) {
    const Side defender = board_.turn();
    add_five_squares(zone_->squares, board_);
    board_.for_each_threat(defender, search::threat::four | search::threat::maybe_foul,
                           [&](Square square) { zone_->squares.add(square); });
    const bool has_fouls = board_.rules().variant == Variant::Renju && defender == Side::X;
    if (relies_on_foul || (has_fouls && plainly_legal_count(board_) <= squares_in_reach)) zone_->is_whole_board = true;
}

}  // namespace inarow::analysis
