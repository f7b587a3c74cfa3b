#include <iostream>

#include <CLI/CLI.hpp>

#include "tools/train/rounds.hpp"

namespace inarow::train {
namespace {

int run(int argc, char** argv) {
    CLI::App app("Trains the engine's network by self-play.");
    Plan plan;
    std::string weights;
    std::string games;
    app.add_option("weights", weights, "The file to write: engine/network/weights.bin")->required();
    app.add_option("games", games, "The file that keeps the games, so that a run can be resumed")->required();
    app.option_defaults()->always_capture_default();
    app.add_option("--rounds", plan.rounds, "Rounds of self-play and fitting")->check(CLI::Range(1, 10'000));
    app.add_option("--caro-rounds", plan.caro_rounds, "Further rounds for caro alone")->check(CLI::Range(1, 10'000));
    app.add_option("--games-per-round", plan.games_per_round)->check(CLI::Range(10, 100'000));
    app.add_option("--nodes", plan.nodes_per_move, "The search's nodes for each move")
        ->check(CLI::Range(500, 10'000'000));
    CLI11_PARSE(app, argc, argv);
    train_network(plan, games, weights);
    return 0;
}

}  // namespace
}  // namespace inarow::train

int main(int argc, char** argv) {
    try {
        return inarow::train::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "inarow-train: " << error.what() << '\n';
        return 1;
    }
}
