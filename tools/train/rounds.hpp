#pragma once

#include <cstdint>
#include <filesystem>

namespace inarow::train {

/// The defaults are those of the weights in the repository.
struct Plan {
    int rounds = 80;
    int caro_rounds = 8;
    int games_per_round = 1500;
    std::int64_t nodes_per_move = 1500;
};

/// Trains the network from nothing, in rounds of self-play and fitting. The linear model plays the first round.
/// The games are added to `games_file`, and those already there are not played again, so a run can be resumed.
void train_network(const Plan& plan, const std::filesystem::path& games_file,
                   const std::filesystem::path& weights_file);

}  // namespace inarow::train
