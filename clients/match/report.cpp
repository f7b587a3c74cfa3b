#include "clients/match/report.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/words.hpp"

namespace inarow::match {
namespace {

using Json = nlohmann::ordered_json;

/// Adding zero turns -0.0 into 0.0.
double to_tenths(double value) {
    return std::round(value * 10) / 10 + 0.0;
}

std::string describe_elo(const Tally& tally) {
    const auto [difference, low, high] = estimate_elo(tally);
    if (difference) {
        return fmt::format("{:+.1f}, 95% interval {:+.1f} to {:+.1f}", to_tenths(*difference), to_tenths(*low),
                           to_tenths(*high));
    }
    if (low) return fmt::format("{:+.1f} or more (95% interval; it won every game)", to_tenths(*low));
    return fmt::format("{:+.1f} or less (95% interval; it lost every game)", to_tenths(high.value()));
}

/// Holds the entrants, best first. Those who are level stay in the order given.
using Ranking = std::vector<std::size_t>;

Ranking rank_entrants(const Plan& plan, const Standings& standings) {
    std::vector<double> scores;
    for (std::size_t entrant = 0; entrant < plan.entrants.size(); ++entrant) {
        const Tally tally = standings.of(entrant);
        scores.push_back(tally.games() > 0 ? tally.score() : -1);
    }
    Ranking ranking(scores.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::stable_sort(ranking, std::greater{}, [&](std::size_t entrant) { return scores[entrant]; });
    return ranking;
}

/// Returns a player's name, with their place in the table if another has the same.
std::string label(const Plan& plan, const Ranking& ranking, std::size_t place) {
    const std::string& name = plan.entrants[ranking[place]].name;
    return std::ranges::count(plan.entrants, name, &Entrant::name) > 1 ? fmt::format("{} (#{})", name, place + 1)
                                                                       : name;
}

std::string score_table(const Plan& plan, const Standings& standings, const Ranking& ranking) {
    constexpr std::string_view row = "{:>2} {:>6} {:>6} {:>6} {:>7}  {}\n";
    std::string text = fmt::format(row, "#", "Wins", "Draws", "Losses", "Score", "Player");
    for (std::size_t place = 0; place < ranking.size(); ++place) {
        const Tally tally = standings.of(ranking[place]);
        const std::string score = tally.games() > 0 ? fmt::format("{:.1f}%", 100 * tally.score()) : "-";
        text += fmt::format(row, place + 1, tally.wins, tally.draws, tally.losses, score,
                            plan.entrants[ranking[place]].name);
    }
    return text;
}

/// Each cell has the points that its row's player took from its column's.
std::string crosstable(const Plan& plan, const Standings& standings, const Ranking& ranking) {
    std::vector<std::string> cells;
    std::size_t width = std::to_string(ranking.size()).size();
    for (const std::size_t player : ranking) {
        for (const std::size_t opponent : ranking) {
            const Tally tally = standings.of(player, opponent);
            cells.push_back(player == opponent   ? "x"
                            : tally.games() == 0 ? "-"
                                                 : fmt::format("{:.10g}", tally.points()));
            width = std::max(width, cells.back().size());
        }
    }
    std::string text = " # ";
    for (std::size_t place = 0; place < ranking.size(); ++place) text += fmt::format(" {:>{}}", place + 1, width);
    text += "  Points against each\n";
    auto cell = cells.begin();
    for (std::size_t place = 0; place < ranking.size(); ++place) {
        text += fmt::format("{:>2} ", place + 1);
        for (std::size_t column = 0; column < ranking.size(); ++column) text += fmt::format(" {:>{}}", *cell++, width);
        text += fmt::format("  {}\n", plan.entrants[ranking[place]].name);
    }
    return text;
}

/// Returns a line for each pair, which names first the one who did better in their games.
std::string describe_differences(const Plan& plan, const Standings& standings, const Ranking& ranking) {
    std::string text;
    for (std::size_t upper = 0; upper < ranking.size(); ++upper) {
        for (std::size_t lower = upper + 1; lower < ranking.size(); ++lower) {
            const Tally tally = standings.of(ranking[upper], ranking[lower]);
            if (tally.wins + tally.draws + standings.of(ranking[lower], ranking[upper]).wins == 0) continue;
            const bool upset = standings.of(ranking[lower], ranking[upper]).wins > tally.wins;
            const std::size_t ahead = upset ? lower : upper;
            const std::size_t behind = upset ? upper : lower;
            text +=
                fmt::format("Elo difference, {} over {}: {}\n", label(plan, ranking, ahead),
                            label(plan, ranking, behind), describe_elo(standings.of(ranking[ahead], ranking[behind])));
        }
    }
    return text;
}

std::string describe_sprt(const Sprt& sprt, const Tally& tally, const std::string& first_player) {
    std::string verdict = "No answer yet";
    if (const auto answer = sprt.answer(tally)) {
        const bool h1 = answer == Sprt::Answer::H1;
        verdict = fmt::format("{} accepted: the lead of {} is nearer {:g} Elo than {:g}", h1 ? "H1" : "H0",
                              first_player, h1 ? sprt.elo1 : sprt.elo0, h1 ? sprt.elo0 : sprt.elo1);
    }
    return fmt::format("SPRT: LLR {:.3f}, bounds {:.3f} and {:.3f}. {}.\n", sprt.log_likelihood_ratio(tally),
                       -Sprt::bound(), Sprt::bound(), verdict);
}

/// Returns one line for each player and cause.
std::string describe_offences(const Plan& plan, const Standings& standings, const Ranking& ranking) {
    constexpr std::size_t most_lines = 10;
    struct Kind {
        const Standings::ForfeitEntry* first;
        std::size_t count;
    };
    std::string text;
    for (std::size_t place = 0; place < ranking.size(); ++place) {
        const std::string player = label(plan, ranking, place);
        std::vector<Kind> kinds;
        std::size_t others = 0;
        for (const auto& forfeit : standings.forfeits()) {
            if (forfeit.entrant != ranking[place]) continue;
            const auto same =
                std::ranges::find_if(kinds, [&](Kind kind) { return kind.first->cause == forfeit.cause; });
            if (same != kinds.end()) {
                ++same->count;
            } else if (kinds.size() < most_lines) {
                kinds.push_back({&forfeit, 1});
            } else {
                ++others;
            }
        }
        for (const auto& [first, count] : kinds) {
            text += fmt::format("{} forfeited game {}{}: {}\n", player, first->game,
                                count > 1 ? fmt::format(" and {} more", count - 1) : "", first->cause);
        }
        if (others > 0) text += fmt::format("{} forfeited {} more, which --json lists\n", player, others);
    }
    return text;
}

void add_tally(Json& object, const Tally& tally) {
    const auto number = [](std::optional<double> value) { return value ? Json(to_tenths(*value)) : Json(); };
    const EloEstimate elo = estimate_elo(tally);
    object["wins"] = tally.wins;
    object["draws"] = tally.draws;
    object["losses"] = tally.losses;
    object["score"] = tally.games() > 0 ? Json(tally.score()) : Json();
    object["elo"] = number(elo.difference);
    object["elo_low"] = number(elo.low);
    object["elo_high"] = number(elo.high);
}

}  // namespace

std::string text_report(const Plan& plan, const Standings& standings) {
    const std::size_t games = standings.games();
    const std::string rule =
        plan.opening_rule == OpeningRule::None ? "" : fmt::format(", {}", word_for(plan.opening_rule));
    std::string text = fmt::format("{} game{} of {}, {}x{}{}, seed {}\n\n", games, games == 1 ? "" : "s",
                                   word_for(plan.rules.variant), plan.rules.cols, plan.rules.rows, rule, plan.seed);
    const Ranking ranking = rank_entrants(plan, standings);
    text += score_table(plan, standings, ranking);
    if (games == 0) return text;

    const auto add_paragraph = [&](const std::string& lines) { text += lines.empty() ? lines : '\n' + lines; };
    if (plan.is_round_robin()) add_paragraph(crosstable(plan, standings, ranking));
    // The pairs grow with the square of the players.
    constexpr std::size_t most_compared = 4;
    std::string estimates = ranking.size() <= most_compared ? describe_differences(plan, standings, ranking) : "";
    if (plan.sprt) {
        estimates += describe_sprt(*plan.sprt, standings.of(0), label(plan, ranking, ranking[0] == 0 ? 0 : 1));
    }
    if (standings.repeats() * 5 > games) {
        estimates += fmt::format("{} of the games repeat an earlier one, so trust this less.{}\n", standings.repeats(),
                                 rule.empty() ? " More --openings would vary them." : "");
    }
    add_paragraph(estimates);
    add_paragraph(describe_offences(plan, standings, ranking));
    return text;
}

std::string json_report(const Plan& plan, const Standings& standings) {
    Json report{{"games", standings.games()},
                {"players", Json::array()},
                {"pairs", Json::array()},
                {"forfeits", Json::array()},
                {"repeats", standings.repeats()},
                {"seed", plan.seed},
                {"sprt", nullptr}};
    for (std::size_t first = 0; first < plan.entrants.size(); ++first) {
        add_tally(report["players"].emplace_back(Json{{"name", plan.entrants[first].name}}), standings.of(first));
        for (std::size_t second = first + 1; second < plan.entrants.size(); ++second) {
            add_tally(report["pairs"].emplace_back(Json{{"player", first}, {"opponent", second}}),
                      standings.of(first, second));
        }
    }
    for (const auto& forfeit : standings.forfeits()) {
        report["forfeits"].push_back({{"game", forfeit.game}, {"player", forfeit.entrant}, {"cause", forfeit.cause}});
    }
    if (const auto& sprt = plan.sprt) {
        const auto answer = sprt->answer(standings.of(0));
        report["sprt"] = {{"elo0", sprt->elo0},
                          {"elo1", sprt->elo1},
                          {"llr", sprt->log_likelihood_ratio(standings.of(0))},
                          {"accepted", answer ? Json(answer == Sprt::Answer::H1 ? "H1" : "H0") : Json()}};
    }
    return report.dump() + '\n';
}

std::string progress_bar(const Plan& plan, const Standings& standings, std::size_t width) {
    constexpr std::size_t length = 30;
    const Tally tally = standings.of(0);
    double done = static_cast<double>(standings.games()) / static_cast<double>(plan.game_count());
    std::string figures = fmt::format("{}/{}  #1: +{} ={} -{}", standings.games(), plan.game_count(), tally.wins,
                                      tally.draws, tally.losses);
    if (plan.sprt) {
        const double ratio = plan.sprt->log_likelihood_ratio(tally);
        done = std::max(done, std::abs(ratio) / Sprt::bound());
        figures += fmt::format("  LLR {:.2f}", ratio);
    }
    if (!standings.forfeits().empty()) figures += fmt::format("  {} forfeited", standings.forfeits().size());
    const std::string filled(static_cast<std::size_t>(std::min(done, 1.0) * length), '#');
    return fmt::format("[{:.<{}}] {}", filled, length, figures).substr(0, width);
}

}  // namespace inarow::match
