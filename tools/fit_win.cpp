// Fits the curve that turns the search's score into `win`, to the results of games that the search plays against
// itself, and reports how well it predicts the games that were held out. It reads no clock, so every run is the same.

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <memory>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include "engine/analysis/assessment.hpp"
#include "engine/analysis/estimate.hpp"
#include "engine/analysis/win_model.hpp"
#include "engine/prng.hpp"
#include "engine/search/score.hpp"

namespace inarow::tools {
namespace {

using analysis::WinFeatures;
using search::is_decided;

constexpr std::int64_t nodes_per_move = 8'000;
/// Neighbouring positions tell much the same, so only one in this many gets a review's search.
constexpr int sample_interval = 9;
constexpr int held_out_interval = 3;

struct Sample {
    analysis::Lead lead;
    Side turn;
    double points = 0.5;
};

using Game = std::vector<Sample>;

/// Most games are on the variants' default boards. Those of six in a row are long, so they are few.
Rules rules_of_game(int index) {
    constexpr std::array variants{Variant::Gomoku, Variant::Freestyle, Variant::Standard, Variant::Renju,
                                  Variant::Caro};
    if (index % 16 == 15) return {Variant::Gomoku, 14, 14, 6};
    return default_rules(variants[index % variants.size()]);
}

analysis::Estimate think(analysis::Workspace& workspace, const Position& position, std::int64_t nodes) {
    workspace.load(position);
    analysis::Budget budget(nodes);
    return analysis::estimate_best(workspace.board, workspace.scores, budget, 1).front();
}

/// A few stones near the centre give leads of every size.
Position random_opening(const Rules& rules, Prng& prng) {
    Position position(rules);
    for (const int stones = 3 + prng.below(4); position.ply().count < stones;) {
        const Cell cell{rules.rows / 2 - 3 + prng.below(7), rules.cols / 2 - 3 + prng.below(7)};
        if (position.legality(cell) == Legality::Legal) position.play(cell);
    }
    return position;
}

Game play_game(analysis::Workspace& workspace, int index) {
    Prng prng(1, index);
    Position position = random_opening(rules_of_game(index), prng);
    const int phase = prng.below(sample_interval);
    Game game;
    while (!position.outcome()) {
        const analysis::Estimate move = think(workspace, position, nodes_per_move);
        if (!is_decided(move.score) && position.ply().count % sample_interval == phase) {
            const int score = think(workspace, position, analysis::nodes_per_estimate).score;
            if (!is_decided(score)) {
                game.push_back({{score, workspace.board.free_count(), position.rules().k}, position.turn()});
            }
        }
        position.play(move.moves.front());
    }
    if (const auto winner = position.outcome()->winner) {
        for (Sample& sample : game) sample.points = sample.turn == winner ? 1 : 0;
    }
    return game;
}

/// Logistic regression, by Newton's method on one weight at a time. A lead is never allowed to count against a side.
WinFeatures fit(const std::vector<Game>& games) {
    constexpr int rounds = 200;
    constexpr double least_weight = 0.05;
    WinFeatures weights{};
    for (std::size_t step = 0; step < rounds * weights.size(); ++step) {
        const std::size_t which = step % weights.size();
        double gradient = 0;
        double curvature = 1;
        for (const Game& game : games) {
            for (const Sample& sample : game) {
                const double expected = analysis::expected_points(sample.lead, weights);
                const double feature = analysis::win_features(sample.lead)[which];
                gradient += (sample.points - expected) * feature;
                curvature += expected * (1 - expected) * feature * feature;
            }
        }
        weights[which] = std::max(least_weight, weights[which] + gradient / curvature);
    }
    return weights;
}

/// Each position counts for the side that leads. A game's positions share one result, so errors are found by game.
void report_calibration(const std::vector<Game>& games, const WinFeatures& weights) {
    fmt::print("| `win` | positions | games | predicted | scored | standard error |\n|---|---|---|---|---|---|\n");
    for (int tenth = 5; tenth < 10; ++tenth) {
        int positions = 0;
        int games_seen = 0;
        double predicted = 0;
        double scored = 0;
        double variance = 0;
        for (const Game& game : games) {
            const int positions_before = positions;
            double surprise = 0;
            for (const Sample& sample : game) {
                const double for_mover = analysis::expected_points(sample.lead, weights);
                const double win = std::max(for_mover, 1 - for_mover);
                if (static_cast<int>(10 * win) != tenth) continue;
                const double points = sample.lead.score >= 0 ? sample.points : 1 - sample.points;
                ++positions;
                predicted += win;
                scored += points;
                surprise += points - win;
            }
            games_seen += int{positions > positions_before};
            variance += surprise * surprise;
        }
        if (positions == 0) continue;
        fmt::print("| {:.1f} to {:.1f} | {} | {} | {:.2f} | {:.2f} | {:.2f} |\n", tenth / 10.0, (tenth + 1) / 10.0,
                   positions, games_seen, predicted / positions, scored / positions, std::sqrt(variance) / positions);
    }
}

void write_header(const std::string& path, const WinFeatures& weights, std::size_t games) {
    auto file = fmt::output_file(path);
    file.print("// Written by the target `fit_win` from {} games of self-play: see docs/analysis.md.\n\n", games);
    file.print("#pragma once\n\n#include \"engine/analysis/win_model.hpp\"\n\nnamespace inarow::analysis {{\n\n");
    file.print("inline constexpr WinFeatures fitted_win_weights{{{:.3f}}};\n\n", fmt::join(weights, ", "));
    file.print("}}  // namespace inarow::analysis\n");
}

int run(int argc, char** argv) {
    CLI::App app("Fits analysis's `win` to the results of self-play.");
    std::string path;
    int count = 750;
    app.add_option("header", path, "The file to write: engine/analysis/win_weights.hpp")->required();
    app.add_option("--games", count, "A third of them are held out")->check(CLI::Range(3, 1'000'000));
    CLI11_PARSE(app, argc, argv);

    const auto workspace = std::make_unique<analysis::Workspace>();
    std::vector<Game> training;
    std::vector<Game> held_out;
    for (int index = 0; index < count; ++index) {
        (index % held_out_interval == 0 ? held_out : training).push_back(play_game(*workspace, index));
    }
    const WinFeatures weights = fit(training);
    fmt::print("Weights {:.3f}. On {} held-out games:\n\n", fmt::join(weights, ", "), held_out.size());
    report_calibration(held_out, weights);
    write_header(path, weights, training.size());
    return 0;
}

}  // namespace
}  // namespace inarow::tools

int main(int argc, char** argv) {
    try {
        return inarow::tools::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "inarow-fit-win: " << error.what() << '\n';
        return 1;
    }
}
