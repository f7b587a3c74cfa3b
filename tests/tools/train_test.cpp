#include <cmath>
#include <fstream>
#include <sstream>

#include <gtest/gtest.h>

#include "engine/network/kernels.hpp"
#include "tools/train/optimiser.hpp"
#include "tools/train/rounds.hpp"
#include "tools/train/self_play.hpp"

namespace inarow::train {
namespace {

AnnotatedGame short_game(Variant variant, int seed) {
    return self_play(variant, search::Model::linear(), 500, Prng(seed));
}

std::vector<AnnotatedGame> games_in(const std::string& text) {
    std::istringstream in(text);
    return read_games(in);
}

std::string contents_of(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

TEST(Games, AreReadAsTheyWereWritten) {
    const std::vector games{short_game(Variant::Renju, 1), short_game(Variant::Gomoku, 2)};
    std::ostringstream out;
    for (const AnnotatedGame& game : games) write_game(out, game);
    EXPECT_EQ(games_in(out.str()), games);
}

TEST(Games, ThatAreDamagedAreRefused) {
    for (const char* text : {"chess h8", "tictactoe a1", "renju h8 h8", "renju h8:", "renju h8:h9", "renju h8:z9:1"}) {
        EXPECT_THROW(games_in(text), std::runtime_error) << text;
    }
}

TEST(Games, LaterScoresCountUnlessAnotherMoveWasPlayed) {
    const auto points = expected_points(games_in("freestyle a1:a2:0 b1:b1:0 c1 d1:d1:29990").front());
    EXPECT_EQ(points[0], 0.5);
    EXPECT_NEAR(points[1], 0.85, 1e-9);
    EXPECT_NEAR(points[3], 1, 1e-9);
}

class Training : public testing::Test {
protected:
    Training() {
        for (int seed = 0; seed < 10; ++seed) {
            games.push_back(short_game(static_cast<Variant>(1 + seed % 5), seed));
            std::ranges::copy(samples_of(games.back()), std::back_inserter(samples));
        }
    }

    Loss loss_of(const Roles& weights) {
        Roles unused = zero_roles();
        return add_gradient(weights, samples, unused);
    }

    std::vector<AnnotatedGame> games;
    std::vector<Sample> samples;
    Optimiser optimiser;
};

TEST_F(Training, LowersBothLossesAndTheEngineAgreesWithTheTrainer) {
    optimiser.step(samples, 1);
    const Loss first = loss_of(optimiser.averaged());
    for (int step = 0; step < 60; ++step) optimiser.step(samples, 1);
    const Loss last = loss_of(optimiser.averaged());
    EXPECT_LT(last.squared_error, first.squared_error / 4);
    EXPECT_LT(last.surprise, first.surprise * 0.7);

    Roles rounded = optimiser.averaged();
    for (Matrix& role : rounded) round_for_quantising(role);
    const auto weights = quantise(rounded);
    double policy_error = 0;
    for (const AnnotatedGame& game : games) {
        Position position(default_rules(game.variant));
        const std::vector<Sample> of_game = samples_of(game);
        auto sample = of_game.begin();
        for (const AnnotatedMove& move : game.moves) {
            if (teaches_evaluation(move)) {
                const search::Board& board = board_of(position, {{}, weights.get(), &network::fastest_kernels()});
                Roles unused = zero_roles();
                const Loss loss = add_gradient(rounded, {&*sample, 1}, unused);
                const double points = sigmoid(static_cast<double>(board.evaluate()) / search::score_unit);
                EXPECT_NEAR(std::abs(points - sample->points), std::sqrt(loss.squared_error), 0.02);
                if (loss.choices > 0) {
                    const search::Squares moves = search::candidates(board, search::danger_of(board));
                    const search::Policy policy = board.policy(moves);
                    const int best = policy[std::ranges::find(moves, sample->best_move) - moves.begin()];
                    double odds = 0;
                    for (std::size_t i = 0; i < moves.size(); ++i)
                        odds += std::exp((policy[i] - best) / double{search::policy_unit});
                    policy_error += std::abs(std::log(odds) - loss.surprise);
                }
                ++sample;
            }
            position.play(move.played);
        }
    }
    EXPECT_LT(policy_error / last.choices, 0.1);
}

TEST(Rounds, ThatAreResumedGiveTheSameWeights) {
    const std::filesystem::path folder = testing::TempDir() + "inarow-train-" + std::to_string(getpid());
    std::filesystem::create_directory(folder);
    const auto train = [&](int rounds, const std::string& name) {
        train_network({.rounds = 2, .caro_rounds = rounds, .games_per_round = 10, .nodes_per_move = 500},
                      folder / (name + ".txt"), folder / name);
        return contents_of(folder / name);
    };
    const std::string whole = train(2, "whole");
    EXPECT_NE(train(1, "resumed"), whole);
    EXPECT_EQ(train(2, "resumed"), whole);
    EXPECT_EQ(contents_of(folder / "resumed.txt"), contents_of(folder / "whole.txt"));
    std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace inarow::train
