#include "clients/match/report.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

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

std::string describe_sprt(const Sprt& sprt, const Tally& tally) {
    std::string verdict = "No answer yet";
    if (const auto answer = sprt.answer(tally)) {
        const bool h1 = answer == Sprt::Answer::H1;
        verdict = fmt::format("{} accepted: the difference is nearer {:g} Elo than {:g}", h1 ? "H1" : "H0",
                              h1 ? sprt.elo1 : sprt.elo0, h1 ? sprt.elo0 : sprt.elo1);
    }
    return fmt::format("SPRT: LLR {:.3f}, bounds {:.3f} and {:.3f}. {}.\n", sprt.log_likelihood_ratio(tally),
                       -Sprt::bound(), Sprt::bound(), verdict);
}

/// Returns one line for each player and cause.
std::string describe_offences(const Plan& plan, const Standings& standings) {
    constexpr std::size_t most_lines = 10;
    struct Kind {
        const Standings::ForfeitEntry* first;
        std::size_t count;
    };
    std::string text;
    for (std::size_t entrant = 0; entrant < plan.entrants.size(); ++entrant) {
        std::vector<Kind> kinds;
        std::size_t others = 0;
        for (const auto& forfeit : standings.forfeits()) {
            if (forfeit.entrant != entrant) continue;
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
            text += fmt::format("#{} forfeited game {}{}: {}\n", entrant + 1, first->game,
                                count > 1 ? fmt::format(" and {} more", count - 1) : "", first->cause);
        }
        if (others > 0) text += fmt::format("#{} forfeited {} more, which --json lists\n", entrant + 1, others);
    }
    return text.empty() ? text : '\n' + text;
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
    const auto out = std::back_inserter(text);
    constexpr std::string_view row = "{:>2} {:>6} {:>6} {:>6} {:>7}  {}\n";
    fmt::format_to(out, row, "#", "Wins", "Draws", "Losses", "Score", "Player");
    for (std::size_t entrant = 0; entrant < plan.entrants.size(); ++entrant) {
        const Tally tally = standings.of(entrant);
        const std::string score = tally.games() > 0 ? fmt::format("{:.1f}%", 100 * tally.score()) : "-";
        fmt::format_to(out, row, entrant + 1, tally.wins, tally.draws, tally.losses, score,
                       plan.entrants[entrant].name);
    }
    if (games == 0) return text;

    text += '\n';
    for (std::size_t first = 0; first < plan.entrants.size(); ++first) {
        for (std::size_t second = first + 1; second < plan.entrants.size(); ++second) {
            const Tally tally = standings.of(first, second);
            if (tally.games() == 0) continue;
            fmt::format_to(out, "Elo difference, #{} over #{}: {}\n", first + 1, second + 1, describe_elo(tally));
        }
    }
    if (plan.sprt) text += describe_sprt(*plan.sprt, standings.of(0));
    if (standings.repeats() * 5 > games) {
        fmt::format_to(out, "{} of the games repeat an earlier one, so trust this less.{}\n", standings.repeats(),
                       rule.empty() ? " More --openings would vary them." : "");
    }
    return text + describe_offences(plan, standings);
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
