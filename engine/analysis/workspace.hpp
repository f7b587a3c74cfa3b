#pragma once

#include "engine/analysis/solver.hpp"

namespace inarow::analysis {

/// The memory of the solver and of the bots' search, which work on one board.
struct Workspace {
    Board board;
    search::TranspositionTable scores{std::size_t{2} << 20};
    ProofTable proofs{std::size_t{8} << 20};

    /// Forgets earlier searches, so that what follows depends on the position alone.
    Solver load(const Position& position) {
        board.set(position, search::Model::strongest(position.rules()));
        scores.clear();
        proofs.clear();
        return {board, proofs, &scores};
    }
};

}  // namespace inarow::analysis
