#include "tests/engine/proof_checker.hpp"

#include <algorithm>
#include <utility>

#include "engine/analysis/workspace.hpp"

namespace inarow::test {
namespace {

bool wins_at_once(Position& position, Cell cell) {
    if (position.legality(cell) != Legality::Legal) return false;
    position.play(cell);
    const bool wins = position.outcome() && position.outcome()->winner;
    position.undo();
    return wins;
}

}  // namespace

ProofChecker::ProofChecker(Strategy strategy, std::int64_t most_defences)
    : strategy_(std::move(strategy)), most_defences_(most_defences) {}

Check ProofChecker::check(Position position, Cell move, int forced_in) {
    confirmed_.clear();
    defences_tried_ = 0;
    if (position.legality(move) != Legality::Legal) return Check::Refuted;
    position.play(move);
    if (forced_in > 0) return defend(position, forced_in - 1);
    return position.outcome() ? Check::Refuted : attack(position, -forced_in);
}

Check ProofChecker::attack(Position& position, int within) {
    if (wins_at_once(position, last_five_)) return Check::Confirmed;
    const std::optional<Cell> move = strategy_(position, within);
    if (!move || position.legality(*move) != Legality::Legal) return Check::Refuted;
    position.play(*move);
    if (position.outcome()) last_five_ = *move;
    const Check result = defend(position, within - 1);
    position.undo();
    return result;
}

Check ProofChecker::defend(Position& position, int within) {
    if (position.outcome()) return position.outcome()->winner ? Check::Confirmed : Check::Refuted;
    if (within < 1) return Check::Refuted;
    const auto known = confirmed_.find(position.cells());
    if (known != confirmed_.end() && known->second <= within) return Check::Confirmed;
    for (const Cell defence : position.legal_cells()) {
        if (++defences_tried_ > most_defences_) return Check::Unfinished;
        position.play(defence);
        const Check result = position.outcome() ? Check::Refuted : attack(position, within);
        position.undo();
        if (result != Check::Confirmed) return result;
    }
    confirmed_[position.cells()] = within;
    return Check::Confirmed;
}

SolverStrategy::SolverStrategy(std::int64_t nodes_per_move)
    : nodes_per_move_(nodes_per_move), workspace_(std::make_unique<analysis::Workspace>()) {}
SolverStrategy::~SolverStrategy() = default;

void SolverStrategy::go_to(const Position& position) {
    const std::vector<Cell>& moves = position.moves();
    const auto shared = std::ranges::mismatch(moves_, moves).in1 - moves_.begin();
    const bool fits = root_ && root_->rules() == position.rules() && shared >= root_->ply().count;
    if (!fits) {
        // The root is two moves back, so that the other defences to the same attack can be reached from it.
        root_ = position;
        for (int i = 0; i < 2 && !root_->moves().empty(); ++i) root_->undo();
        solver_ = std::make_unique<analysis::Solver>(workspace_->load(*root_));
        moves_ = root_->moves();
    }
    for (; fits && std::ssize(moves_) > shared; moves_.pop_back()) workspace_->board.undo();
    while (moves_.size() < moves.size()) {
        moves_.push_back(moves[moves_.size()]);
        workspace_->board.play(search::square_of(moves_.back()));
    }
}

std::optional<Cell> SolverStrategy::operator()(const Position& position, int within) {
    go_to(position);
    // The quickest win that comes cheaply keeps the tree small.
    analysis::Solution win;
    for (int moves = 1; moves <= std::min(within, 3) && !win; ++moves) {
        analysis::Budget glance(0);
        win = solver_->solve(glance, moves);
    }
    if (!win) {
        analysis::Budget budget(nodes_per_move_);
        win = solver_->solve(budget, within, twin_);
        twin_ = workspace_->board.key();
    }
    return win ? std::optional(search::cell_of(win.move)) : std::nullopt;
}

int true_forced_in(Position& position, Cell move, std::unordered_map<std::string, int>& known) {
    position.play(move);
    int value = 0;
    if (position.outcome()) {
        value = int{position.outcome()->winner.has_value()};
    } else if (const int reply = true_forced_in(position, known); reply != 0) {
        value = reply > 0 ? -reply : 1 - reply;
    }
    position.undo();
    return value;
}

int true_forced_in(Position& position, std::unordered_map<std::string, int>& known) {
    if (const auto found = known.find(position.cells()); found != known.end()) return found->second;
    const auto rank = [](int forced_in) { return std::pair(std::clamp(forced_in, -1, 1), -forced_in); };
    std::optional<int> best;
    for (const Cell cell : position.legal_cells()) {
        const int value = true_forced_in(position, cell, known);
        if (!best || rank(value) > rank(*best)) best = value;
        if (best == 1) break;
    }
    return known[position.cells()] = *best;
}

}  // namespace inarow::test
