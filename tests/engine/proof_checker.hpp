#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "engine/position.hpp"

namespace inarow::analysis {
struct Workspace;
class Solver;
}  // namespace inarow::analysis

namespace inarow::test {

/// Names the move with which the side to move claims to win within so many of its moves.
using Strategy = std::function<std::optional<Cell>(const Position&, int within)>;

enum class Check : std::uint8_t { Confirmed, Refuted, Unfinished };

/// Plays every legal defence against a strategy. Only `Position` judges what is legal and who has won, so a faulty
/// strategy or solver cannot make it confirm a false claim.
class ProofChecker {
public:
    /// A check is `Unfinished` if it has tried `most_defences` and all have lost.
    ProofChecker(Strategy strategy, std::int64_t most_defences);

    /// Checks a variation's claim about its first move.
    Check check(Position position, Cell move, int forced_in);

    [[nodiscard]] std::int64_t defences_tried() const { return defences_tried_; }

private:
    Check attack(Position& position, int within);
    Check defend(Position& position, int within);

    Strategy strategy_;
    std::int64_t most_defences_;
    std::int64_t defences_tried_ = 0;
    /// The attacker's last winning move is tried before the strategy is asked.
    Cell last_five_;
    std::unordered_map<std::string, int> confirmed_;
};

/// The solver as a strategy. It keeps its proofs from one position to the next.
class SolverStrategy {
public:
    explicit SolverStrategy(std::int64_t nodes_per_move);
    ~SolverStrategy();

    std::optional<Cell> operator()(const Position& position, int within);

private:
    void go_to(const Position& position);

    std::int64_t nodes_per_move_;
    std::unique_ptr<analysis::Workspace> workspace_;
    std::unique_ptr<analysis::Solver> solver_;
    std::optional<Position> root_;
    std::vector<Cell> moves_;
    std::optional<std::uint64_t> twin_;
};

/// These return the `forced_in` of the side to move by plain minimax, or 0 for a draw: with best play, or with one
/// move. The game must not be over.
int true_forced_in(Position& position, std::unordered_map<std::string, int>& known);
int true_forced_in(Position& position, Cell move, std::unordered_map<std::string, int>& known);

}  // namespace inarow::test
