#include <cmath>
#include <fstream>
#include <iostream>
#include <list>
#include <mutex>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "engine/network/kernels.hpp"
#include "engine/prng.hpp"
#include "tools/train/games.hpp"
#include "tools/train/parallel.hpp"
#include "tools/tune/contest.hpp"
#include "tools/tune/tunables.hpp"

namespace inarow::tune {
namespace {

/// The test estimates the variance from the games so far, and a lucky start would make it far too sure.
constexpr std::size_t fewest_games = 100;

struct Schedule {
    std::vector<Variant> variants{Variant::Freestyle, Variant::Standard, Variant::Renju};
    int pairs = 2000;
    int first_opening = 0;

    [[nodiscard]] match::Tally play(const std::array<Contestant, 2>& contestants, std::size_t pair) const {
        return play_pair(contestants, variants[pair % variants.size()], first_opening + static_cast<int>(pair));
    }
};

/// It starts as `max`, and its flags change that.
class ContestantFlags {
public:
    ContestantFlags(CLI::App& app, const std::string& prefix) {
        app.add_option("--" + prefix + "ms", contestant_.milliseconds, "CPU time for each move")
            ->check(CLI::PositiveNumber);
        app.add_flag("--" + prefix + "clock", contestant_.has_clock, "The time is for the whole game");
        app.add_flag("--" + prefix + "saving", contestant_.saves_time, "Stop early when the choice is clear");
        app.add_flag("--" + prefix + "linear", is_linear_, "Use the linear model, with its own parameters");
        app.add_option("--" + prefix + "weights", weights_file_, "A file from inarow-train")->check(CLI::ExistingFile);
        for (const Tunable& tunable : tunables) {
            app.add_option("--" + prefix + std::string(tunable.name), contestant_.model.parameters.*tunable.field)
                ->check(CLI::Range(tunable.least, 1000))
                ->group("");
        }
    }

    Contestant contestant() {
        if (is_linear_) contestant_.model = search::Model::linear();
        if (weights_file_.empty()) return contestant_;
        std::ifstream file(weights_file_, std::ios::binary);
        if (!file.read(reinterpret_cast<char*>(weights_.get()), sizeof *weights_) || file.peek() != EOF) {
            throw std::runtime_error(weights_file_ + " does not hold this network's weights");
        }
        contestant_.model.weights = weights_.get();
        return contestant_;
    }

private:
    Contestant contestant_{search::Model::strongest(default_rules(Variant::Freestyle))};
    bool is_linear_ = false;
    std::string weights_file_;
    std::unique_ptr<network::Weights> weights_ = std::make_unique<network::Weights>();
};

void test(const std::array<Contestant, 2>& contestants, const Schedule& schedule, const match::Sprt& sprt) {
    std::mutex mutex;
    match::Tally tally;
    std::atomic<bool> is_answered = false;
    train::for_each_index(schedule.pairs, [&](std::size_t pair) {
        if (is_answered) return;
        const match::Tally more = schedule.play(contestants, pair);
        const std::scoped_lock lock(mutex);
        if (is_answered) return;
        tally = {tally.wins + more.wins, tally.draws + more.draws, tally.losses + more.losses};
        is_answered = tally.games() >= fewest_games && sprt.answer(tally);
    });
    const match::EloEstimate elo = match::estimate_elo(tally);
    const auto answer = is_answered ? sprt.answer(tally) : std::nullopt;
    fmt::print("{}: won {}, drew {}, lost {}; {:+.0f} Elo ({:+.0f} to {:+.0f})\n",
               !answer                             ? "undecided"
               : answer == match::Sprt::Answer::H1 ? "passed"
                                                   : "failed",
               tally.wins, tally.draws, tally.losses, elo.difference.value_or(NAN), elo.low.value_or(-INFINITY),
               elo.high.value_or(INFINITY));
}

/// Simultaneous perturbation: in each pair one side has every parameter a step up or down at random, and the other the
/// opposite. The parameters then move a little towards the winner's.
void spsa(const Contestant& start, const Schedule& schedule, double gain) {
    std::mutex mutex;
    std::array<double, tunables.size()> values{};
    for (std::size_t i = 0; i < tunables.size(); ++i) values[i] = start.model.parameters.*tunables[i].field;
    train::for_each_index(schedule.pairs, [&](std::size_t pair) {
        const std::uint64_t signs = Prng(3, schedule.first_opening + static_cast<int>(pair)).next();
        const auto step = [&](std::size_t i) { return (signs >> i & 1) != 0 ? tunables[i].step : -tunables[i].step; };
        std::array contestants{start, start};
        std::unique_lock lock(mutex);
        for (std::size_t i = 0; i < tunables.size(); ++i) {
            const auto value = static_cast<int>(std::lround(values[i]));
            contestants[0].model.parameters.*tunables[i].field = std::max(value + step(i), tunables[i].least);
            contestants[1].model.parameters.*tunables[i].field = std::max(value - step(i), tunables[i].least);
        }
        lock.unlock();
        const match::Tally tally = schedule.play(contestants, pair);
        lock.lock();
        const double share = gain * (1 - 0.8 * static_cast<double>(pair) / schedule.pairs);
        for (std::size_t i = 0; i < tunables.size(); ++i) {
            values[i] = std::max<double>(values[i] + share * (2 * tally.points() - 2) * step(i), tunables[i].least);
        }
    });
    for (std::size_t i = 0; i < tunables.size(); ++i) {
        fmt::print(".{} = {},\n", tunables[i].name, std::lround(values[i]));
    }
}

int run(int argc, char** argv) {
    CLI::App app(
        "Tests and tunes the search in self-play. Each field of search::Parameters is a flag too, as in\n"
        "--aspiration 30 or --base-aspiration 30.");
    app.require_subcommand(1)->fallthrough()->option_defaults()->always_capture_default();
    Schedule schedule;
    std::map<std::string, Variant> variants;
    for (std::size_t i = 1; i < train::variant_names.size(); ++i) {
        variants.emplace(train::variant_names[i], static_cast<Variant>(i));
    }
    app.add_option("--variant", schedule.variants, "The variants take turns")
        ->transform(CLI::CheckedTransformer(variants, CLI::ignore_case).description(""))
        ->type_name("NAME")
        ->default_str("freestyle standard renju");
    app.add_option("--pairs", schedule.pairs, "The most pairs of games")->check(CLI::PositiveNumber);
    app.add_option("--first-opening", schedule.first_opening, "The number of the first opening");
    ContestantFlags changed(app, "");

    CLI::App& testing =
        *app.add_subcommand("test", "Play the changed search against the base, until a sequential test answers");
    ContestantFlags base(testing, "base-");
    match::Sprt sprt{0, 20};
    testing.add_option("--elo0", sprt.elo0, "The gain at which the test should fail");
    testing.add_option("--elo1", sprt.elo1, "The gain at which the test should pass");
    double gain = 0.02;
    app.add_subcommand("spsa", "Tune all the parameters at once, and print them")
        ->add_option("--gain", gain, "The share of a step by which one win moves them at first");
    CLI11_PARSE(app, argc, argv);

    testing ? test({changed.contestant(), base.contestant()}, schedule, sprt)
            : spsa(changed.contestant(), schedule, gain);
    return 0;
}

}  // namespace
}  // namespace inarow::tune

int main(int argc, char** argv) {
    try {
        return inarow::tune::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "inarow-tune: " << error.what() << '\n';
        return 1;
    }
}
