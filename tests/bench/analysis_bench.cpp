// Measures analysis and reviews, and checks every proof that it meets. Time is the thread's CPU time, so that the
// results hold on a busy machine. It exits with 1 if a proof is refuted.

#include <algorithm>
#include <array>
#include <ctime>
#include <functional>
#include <iostream>
#include <map>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "engine/analysis/analyser.hpp"
#include "engine/bot.hpp"
#include "engine/prng.hpp"
#include "tests/engine/proof_checker.hpp"
#include "tests/engine/shared_data.hpp"
#include "tests/engine/sharp_position.hpp"

namespace inarow::bench {
namespace {

using analysis::Verdict;

constexpr double default_think_ms = 500;

double cpu_ms() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

std::string text_of(const Position& position) {
    std::string text;
    for (const Cell cell : position.moves()) text += to_string(cell) + ' ';
    return text;
}

class Bench {
public:
    explicit Bench(std::int64_t most_defences) : checker_(std::ref(strategy_), most_defences) {}

    void tactics() {
        const std::vector<test::Tactic> tactics = test::tactics();
        if (tactics.empty()) throw std::runtime_error("../shared/data/tactics.jsonl is missing");
        int proven = 0;
        int listed = 0;
        int as_quick = 0;
        int marked = 0;
        int still_won = 0;
        int wins = 0;
        int wins_marked = 0;
        int losses_proven = 0;
        for (const test::Tactic& tactic : tactics) {
            const analysis::Variation best = analyse_and_check(tactic.position);
            if (best.forced_in.value_or(0) > 0) {
                ++proven;
                listed += static_cast<int>(std::ranges::count(tactic.best, best.moves.front()));
                as_quick += int{*best.forced_in <= tactic.win_in};
            }
            const analysis::ReviewedMove idle = *analyser_.review(tactic.position, farthest_cell(tactic.position));
            marked += int{idle.verdict == Verdict::MissedWin};
            still_won += int{idle.win == (tactic.position.turn() == Side::X ? 1 : 0)};
            for (const Cell win : tactic.best) {
                ++wins;
                wins_marked += int{analyser_.review(tactic.position, win)->verdict.has_value()};
                Position after = tactic.position;
                after.play(win);
                losses_proven += int{analyse(after, default_think_ms).forced_in.value_or(0) < 0};
            }
        }
        fmt::print("proven: {} of {}; {} by a listed move, {} in no more than the listed number of moves\n", proven,
                   tactics.size(), listed, as_quick);
        fmt::print("the farthest cell instead: {} marked missed_win, {} proven to win still\n", marked, still_won);
        fmt::print("of {} listed winning moves, {} get a verdict, and analyse proves the loss after {}\n", wins,
                   wins_marked, losses_proven);
    }

    /// Reviews games between the bots, and analyses the first position of each that the review shows to be won.
    void games(int count) {
        constexpr std::array variants{Variant::Freestyle, Variant::Renju, Variant::Caro, Variant::Standard,
                                      Variant::Gomoku};
        constexpr std::array levels{Level::Easy, Level::Medium, Level::Hard};
        std::map<std::optional<Verdict>, int> verdicts;
        double total_ms = 0;
        double slowest_move = 0;
        double slowest_pace = 0;
        int moves = 0;
        for (int index = 0; index < count; ++index) {
            const Position game = play(default_rules(variants[index % 5]), levels[index % 3], index);
            Position position(game.rules());
            std::optional<Position> first_won;
            const double start = cpu_ms();
            for (const Cell played : game.moves()) {
                const double move_start = cpu_ms();
                const analysis::ReviewedMove move = *analyser_.review(position, played);
                slowest_move = std::max(slowest_move, cpu_ms() - move_start);
                ++verdicts[move.verdict];
                position.play(played);
                if (!first_won && (move.win == 0 || move.win == 1)) first_won = position;
            }
            total_ms += cpu_ms() - start;
            slowest_pace = std::max(slowest_pace, (cpu_ms() - start) / game.ply().count);
            moves += game.ply().count;
            if (first_won && !first_won->outcome()) analyse_and_check(*first_won);
        }
        fmt::print("{} moves: {} missed_win, {} losing, {} mistake\n", moves, verdicts[Verdict::MissedWin],
                   verdicts[Verdict::Losing], verdicts[Verdict::Mistake]);
        fmt::print("60 moves take {:.1f} s on average, and {:.1f} s at the slowest game's pace; one took {:.0f} ms\n",
                   total_ms / moves * 0.06, slowest_pace * 0.06, slowest_move);
    }

    /// Analyses crowded boards, where the variants' rules decide most often and a proof is small enough to check.
    void random(int count) {
        constexpr std::array variants{Variant::Gomoku, Variant::Standard, Variant::Renju, Variant::Caro};
        Prng prng(1);
        for (int index = 0; index < count; ++index) {
            Rules rules{variants[index * variants.size() / count], 6 + prng.below(5), 6 + prng.below(5), 5};
            if (rules.variant == Variant::Gomoku) rules.k = 4 + prng.below(3);
            const int cells = rules.rows * rules.cols;
            analyse_and_check(test::sharp_position(rules, cells / 5 + prng.below(cells / 2), prng), 3);
        }
    }

    /// Returns the exit status.
    int report() {
        fmt::print("analyse: {:.0f} ms on average, {:.0f} ms at most\n", analysis_ms_ / std::max(analyses_, 1),
                   longest_analysis_ms_);
        fmt::print("proofs: {} confirmed, {} refuted, {} too large to finish; {} defences tried\n",
                   checks_[test::Check::Confirmed], checks_[test::Check::Refuted], checks_[test::Check::Unfinished],
                   defences_);
        return int{checks_[test::Check::Refuted] > 0};
    }

private:
    static Cell farthest_cell(const Position& position) {
        return std::ranges::max(position.legal_cells(), {}, [&](Cell cell) {
            int nearest = max_board_side;
            for (const Cell stone : position.moves()) {
                nearest = std::min(nearest, std::max(std::abs(stone.row - cell.row), std::abs(stone.col - cell.col)));
            }
            return nearest;
        });
    }

    /// The game is cut at 60 moves.
    Position play(const Rules& rules, Level level, std::uint64_t seed) {
        Position position(rules);
        while (!position.outcome() && position.ply().count < 60) {
            position.play(bot_.choose(position, level, seed, [] { return 0.0; }));
        }
        return position;
    }

    analysis::Variation analyse(const Position& position, double think_ms) {
        const double start = cpu_ms();
        const auto time_used = [&] { return (cpu_ms() - start) / think_ms; };
        analysis::Variation best = analyser_.analyse(position, 1, time_used).front();
        ++analyses_;
        analysis_ms_ += cpu_ms() - start;
        longest_analysis_ms_ = std::max(longest_analysis_ms_, cpu_ms() - start);
        return best;
    }

    analysis::Variation analyse_and_check(const Position& position, double think_ms = default_think_ms) {
        analysis::Variation best = analyse(position, think_ms);
        if (!best.forced_in) return best;
        const test::Check check = checker_.check(position, best.moves.front(), *best.forced_in);
        ++checks_[check];
        defences_ += checker_.defences_tried();
        if (check == test::Check::Refuted) {
            fmt::print("refuted: variant {}, {}x{}, k {}: {} in {} after {}\n",
                       static_cast<int>(position.rules().variant), position.rules().rows, position.rules().cols,
                       position.rules().k, to_string(best.moves.front()), *best.forced_in, text_of(position));
        }
        return best;
    }

    Bot bot_;
    analysis::Analyser analyser_;
    test::SolverStrategy strategy_{3'000'000};
    test::ProofChecker checker_;
    std::map<test::Check, int> checks_;
    std::int64_t defences_ = 0;
    int analyses_ = 0;
    double analysis_ms_ = 0;
    double longest_analysis_ms_ = 0;
};

int run(int argc, char** argv) {
    CLI::App app("Measures analysis and reviews. Run it from the top of the checkout.");
    std::int64_t most_defences = 10'000'000;
    int games = 15;
    int positions = 6000;
    app.add_option("--defences", most_defences, "The most defences to try against one proof")->capture_default_str();
    const CLI::App* tactics = app.add_subcommand("tactics", "Analyses and reviews ../shared/data/tactics.jsonl");
    app.add_subcommand("games", "Reviews games between the bots")
        ->add_option("count", games)
        ->check(CLI::PositiveNumber);
    CLI::App* random = app.add_subcommand("random", "Analyses random positions on small boards");
    random->add_option("count", positions)->check(CLI::PositiveNumber);
    app.require_subcommand(1);
    CLI11_PARSE(app, argc, argv);

    Bench bench(most_defences);
    if (*tactics) {
        bench.tactics();
    } else if (*random) {
        bench.random(positions);
    } else {
        bench.games(games);
    }
    return bench.report();
}

}  // namespace
}  // namespace inarow::bench

int main(int argc, char** argv) {
    try {
        return inarow::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "analysis_bench: " << error.what() << '\n';
        return 1;
    }
}
