// Measures the bots against each other. Time is the thread's CPU time, so that the results
// hold on a busy machine.

#include <algorithm>
#include <iostream>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/bot.hpp"
#include "tests/engine/ladder/anneal_renju.hpp"
#include "tests/engine/shared_data.hpp"
#include "tools/train/cpu_time.hpp"
#include "tools/train/self_play.hpp"

namespace inarow::ladder {
namespace {

constexpr const char* usage = R"(Usage, from the top of the checkout:
  inarow-ladder match LEVEL LEVEL VARIANT empty|even GAMES MS   sides alternate; even: generated even openings
  inarow-ladder openings swap2|taraguchi10 GAMES MS             max against itself: the opener's score
  inarow-ladder tactics MS                                      max on ../shared/data/tactics.jsonl
  inarow-ladder costly-renju board|cell|replay STEPS SEED       looks for a game that is costlier to judge
)";

int index_in(const std::vector<std::string>& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw std::invalid_argument("unknown word \"" + name + "\"");
    return static_cast<int>(found - names.begin());
}

Level level_named(const std::string& name) {
    return static_cast<Level>(index_in({"random", "easy", "medium", "hard", "max"}, name));
}

Variant variant_named(const std::string& name) {
    return static_cast<Variant>(index_in({"tictactoe", "gomoku", "freestyle", "standard", "renju", "caro"}, name));
}

int positive(const std::string& text) {
    const bool digits = !text.empty() && text.size() < 10 && text.find_first_not_of("0123456789") == std::string::npos;
    if (!digits || std::stoi(text) == 0) throw std::invalid_argument("\"" + text + "\" is not a positive number");
    return std::stoi(text);
}

struct Player {
    Level level;
    int think_ms;
    Bot bot{};
    double spent_ms = 0;
    double longest_ms = 0;
    int moves = 0;

    OpeningAction act(const Position& position, const OpeningState& opening, std::uint64_t seed) {
        const double start = train::cpu_milliseconds();
        OpeningAction action =
            bot.act(position, opening, level, seed, [&] { return (train::cpu_milliseconds() - start) / think_ms; });
        const double taken = train::cpu_milliseconds() - start;
        spent_ms += taken;
        longest_ms = std::max(longest_ms, taken);
        ++moves;
        return action;
    }

    Cell move(const Position& position, std::uint64_t seed) {
        return std::get<Cell>(act(position, OpeningState(), seed));
    }
};

std::ostream& operator<<(std::ostream& out, const Player& player) {
    return out << player.spent_ms / player.moves << " ms a move, at most " << player.longest_ms;
}

struct Tally {
    int wins = 0;
    int draws = 0;
    int games = 0;

    void add(const Position& finished, Side side) {
        wins += int{finished.outcome()->winner == side};
        draws += int{!finished.outcome()->winner};
        ++games;
    }
};

std::ostream& operator<<(std::ostream& out, const Tally& tally) {
    return out << "won " << tally.wins << ", drew " << tally.draws << ", lost "
               << tally.games - tally.wins - tally.draws << ": "
               << (100.0 * tally.wins + 50.0 * tally.draws) / tally.games << '%';
}

void match(Player first, Player second, const Rules& rules, bool even, int games) {
    if (even && rules.k < 5) throw std::invalid_argument("even openings need five in a row");
    Prng prng(1);
    train::Player judge(search::Model::strongest(rules), std::size_t{1} << 20);
    Position opening(rules);
    Tally tally;
    for (int game = 0; game < games; ++game) {
        const Side first_side = game % 2 == 0 ? Side::X : Side::O;
        if (even && first_side == Side::X) opening = train::even_opening(rules, judge, 5000, prng);
        Position position = opening;
        while (!position.outcome()) {
            position.play((position.turn() == first_side ? first : second).move(position, prng.next()));
        }
        tally.add(position, first_side);
    }
    std::cout << tally << "\nfirst: " << first << "\nsecond: " << second << '\n';
}

void measure_openings(OpeningRule rule, int games, int think_ms) {
    Player opener{Level::Max, think_ms};
    Player responder{Level::Max, think_ms};
    Prng prng(1);
    Tally for_opener;
    Tally for_x;
    std::set<std::vector<Cell>> openings;
    int proposals = 0;
    for (int game = 0; game < games; ++game) {
        Position position(default_rules(rule == OpeningRule::Swap2 ? Variant::Standard : Variant::Renju));
        OpeningState opening(rule);
        while (!position.outcome()) {
            Player& player = opening.to_act(position) == SeatId::First ? opener : responder;
            const OpeningAction action = player.act(position, opening, prng.next());
            proposals += int{std::holds_alternative<std::vector<Cell>>(action)};
            opening.apply(position, action);
        }
        for_opener.add(position, opening.side_of(SeatId::First));
        for_x.add(position, Side::X);
        openings.emplace(position.moves().begin(), position.moves().begin() + opening.length().count);
    }
    std::cout << "the opener " << for_opener << "\nx " << for_x << '\n'
              << openings.size() << " different openings, " << proposals << " with proposals\nopener: " << opener
              << "\nresponder: " << responder << '\n';
}

void solve_tactics(int think_ms) {
    const auto tactics = test::tactics();
    if (tactics.empty()) throw std::invalid_argument("../shared/data/tactics.jsonl is missing");
    Player player{Level::Max, think_ms};
    int solved = 0;
    for (const test::Tactic& tactic : tactics) {
        const Cell cell = player.move(tactic.position, 1);
        if (std::ranges::count(tactic.best, cell) > 0) {
            ++solved;
        } else {
            std::cout << "line " << player.moves << ": " << to_string(cell) << " is not a listed win\n";
        }
    }
    std::cout << solved << " of " << tactics.size() << " solved; " << player << '\n';
}

void run(const std::vector<std::string>& words) {
    const auto is = [&](const char* command, std::size_t count) {
        return words.size() == count + 1 && words[0] == command;
    };
    if (is("match", 6)) {
        const int think_ms = positive(words[6]);
        match({level_named(words[1]), think_ms}, {level_named(words[2]), think_ms},
              default_rules(variant_named(words[3])), index_in({"empty", "even"}, words[4]) == 1, positive(words[5]));
    } else if (is("openings", 3)) {
        measure_openings(static_cast<OpeningRule>(1 + index_in({"swap2", "taraguchi10"}, words[1])), positive(words[2]),
                         positive(words[3]));
    } else if (is("tactics", 1)) {
        solve_tactics(positive(words[1]));
    } else if (is("costly-renju", 3)) {
        anneal_renju(static_cast<test::RenjuWork>(index_in({"board", "cell", "replay"}, words[1])), positive(words[2]),
                     positive(words[3]), std::cout);
    } else if (is("--help", 0)) {
        std::cout << usage;
    } else if (is("--version", 0)) {
        std::cout << "inarow-ladder " INAROW_VERSION "\n";
    } else {
        throw std::invalid_argument("not a command; see --help");
    }
}

}  // namespace
}  // namespace inarow::ladder

int main(int argc, char** argv) {
    try {
        inarow::ladder::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << "inarow-ladder: " << error.what() << '\n';
        return dynamic_cast<const std::invalid_argument*>(&error) != nullptr ? 2 : 1;
    }
}
