#include "tools/train/rounds.hpp"

#include <fstream>
#include <utility>

#include <fmt/format.h>

#include "engine/network/kernels.hpp"
#include "tools/train/optimiser.hpp"
#include "tools/train/parallel.hpp"
#include "tools/train/self_play.hpp"

namespace inarow::train {
namespace {

/// The oldest games come from the weakest play, so this share of the samples is left out.
constexpr double stale_share = 0.25;
/// Each new position buys this many samples of training.
constexpr double reuse = 5;
/// At the end, the learning rate falls to nothing over this many passes.
constexpr double final_passes = 3;
/// Each round reports the loss on this many of its positions, before it trains on them.
constexpr std::size_t most_tested = 10'000;

/// The small board borrows most of what it knows from freestyle, and caro gets rounds of its own later.
Variant variant_of_game(std::size_t index) {
    constexpr std::array main_variants{Variant::Freestyle, Variant::Standard, Variant::Renju};
    if (index % 20 == 18) return Variant::Caro;
    return index % 20 == 19 ? Variant::Gomoku : main_variants[index % 20 % 3];
}

void save(const network::Weights& weights, const std::filesystem::path& path) {
    std::ofstream file(path, std::ios::binary);
    if (!file.write(reinterpret_cast<const char*>(&weights), sizeof weights).flush()) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

std::string describe(const Loss& loss) {
    return fmt::format("squared error {:.5f}, policy loss {:.4f}", loss.squared_error / loss.positions,
                       loss.surprise / loss.choices);
}

int steps_for(double passes, std::size_t samples) {
    return 1 + static_cast<int>(passes * static_cast<double>(samples) / Optimiser::batch_size);
}

std::span<const Sample> fresh_part(std::span<const Sample> samples) {
    return samples.subspan(static_cast<std::size_t>(stale_share * static_cast<double>(samples.size())));
}

/// Keeps the games of one run, and plays only those that its file lacks.
class Run {
public:
    Run(const Plan& plan, const std::filesystem::path& games_file)
        : plan_(plan), games_file_(games_file), record_(games_file, std::ios::app) {
        if (!record_) throw std::runtime_error("cannot write " + games_file.string());
        std::ifstream saved(games_file);
        games_ = read_games(saved);
    }

    /// Trains a network from nothing, on the `samples` and on rounds of its own games. The first round is played with
    /// `first_player`'s weights, or by the linear model.
    std::unique_ptr<network::Weights> train(int rounds, Variant (*variant_of)(std::size_t), std::vector<Sample> samples,
                                            const network::Weights* first_player) {
        Optimiser optimiser;
        std::unique_ptr<network::Weights> weights;
        std::size_t old_count = 0;
        for (int round = 1; round <= rounds; ++round) {
            for (const AnnotatedGame& game : play_round(variant_of, weights ? weights.get() : first_player)) {
                std::ranges::copy(samples_of(game), std::back_inserter(samples));
            }
            const std::size_t added = samples.size() - std::exchange(old_count, samples.size());
            Roles unused = zero_roles();
            const Loss unseen =
                add_gradient(optimiser.averaged(), std::span(samples).last(std::min(added, most_tested)), unused);
            Loss seen;
            for (int step = steps_for(reuse, added); step > 0; --step) seen += optimiser.step(fresh_part(samples), 1);
            weights = quantise(optimiser.averaged());
            fmt::print("round {}: {} positions; new: {}; trained: {}\n", round, samples.size(), describe(unseen),
                       describe(seen));
            std::fflush(stdout);
        }
        const int steps = steps_for(final_passes, fresh_part(samples).size());
        for (int step = steps; step > 0; --step) {
            optimiser.step(fresh_part(samples), static_cast<float>(step) / static_cast<float>(steps));
        }
        return quantise(optimiser.averaged());
    }

    [[nodiscard]] std::vector<Sample> samples_so_far(Variant variant) const {
        std::vector<Sample> samples;
        for (const AnnotatedGame& game : std::span(games_).first(used_)) {
            if (game.variant == variant) std::ranges::copy(samples_of(game), std::back_inserter(samples));
        }
        return samples;
    }

private:
    std::span<const AnnotatedGame> play_round(Variant (*variant_of)(std::size_t), const network::Weights* weights) {
        used_ += plan_.games_per_round;
        const std::size_t known = games_.size();
        games_.resize(std::max(known, used_));
        // The linear model's parameters never change, so tuning the search does not change these games.
        const search::Model model{search::linear_parameters, weights, &network::fastest_kernels()};
        for_each_index(games_.size() - known, [&](std::size_t offset) {
            const std::size_t index = known + offset;
            games_[index] = self_play(variant_of(index), model, plan_.nodes_per_move, Prng(1, static_cast<int>(index)));
        });
        for (const AnnotatedGame& game : std::span(games_).subspan(known)) write_game(record_, game);
        if (!record_.flush()) throw std::runtime_error("cannot write " + games_file_.string());
        return std::span(games_).first(used_).last(plan_.games_per_round);
    }

    Plan plan_;
    std::filesystem::path games_file_;
    std::ofstream record_;
    std::vector<AnnotatedGame> games_;
    std::size_t used_ = 0;
};

}  // namespace

void train_network(const Plan& plan, const std::filesystem::path& games_file,
                   const std::filesystem::path& weights_file) {
    Run run(plan, games_file);
    const auto weights = run.train(plan.rounds, variant_of_game, {}, nullptr);

    // Caro is too unlike the others to share a network with them, so that one only gives it a start.
    const auto for_caro = run.train(
        plan.caro_rounds, [](std::size_t) { return Variant::Caro; }, run.samples_so_far(Variant::Caro), weights.get());
    constexpr auto caro = static_cast<std::size_t>(network::Role::Caro);
    weights->roles[caro] = for_caro->roles[caro];
    save(*weights, weights_file);
}

}  // namespace inarow::train
