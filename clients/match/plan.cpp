#include "clients/match/plan.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "clients/match/errors.hpp"
#include "protocol/text.hpp"
#include "protocol/words.hpp"

namespace inarow::match {
namespace {

std::size_t pair_count(std::size_t entrants) {
    return entrants * (entrants - 1) / 2;
}

}  // namespace

Entrant parse_entrant(const std::string& text) {
    const std::size_t colon = text.find(':');
    const std::string kind = colon == std::string::npos ? "" : fold_typed(text.substr(0, colon));
    const std::string rest = text.substr(colon + 1);
    Entrant entrant{.name = printable(text)};
    if (kind == "bot") {
        const auto level = parse_word<Level>(rest);
        if (!level) throw UsageError(fmt::format("{}: the levels are {}", text, word_choices<Level>()));
        entrant.level = *level;
    } else if (kind == "engine" || kind == "script") {
        entrant.kind = kind == "engine" ? Entrant::Kind::Engine : Entrant::Kind::Script;
        entrant.command = parse_command(rest);
    } else {
        throw UsageError(
            fmt::format("{} is not a player: write bot:LEVEL, engine:COMMAND or script:COMMAND, "
                        "in quotes if it has spaces",
                        text));
    }
    return entrant;
}

Millis Timing::thinking_time(std::optional<Millis> left) const {
    if (!left || !clock) return move.value();
    constexpr int moves_to_come = 20;
    const Millis share = std::min(*left / moves_to_come + clock->increment / 2, *left / 2);
    return std::min(share, move.value_or(share));
}

std::size_t Plan::game_count() const {
    return games_per_pair * pair_count(entrants.size());
}

Pairing Plan::pairing(std::size_t number) const {
    const std::size_t pairs = pair_count(entrants.size());
    const std::size_t round = (number - 1) / (2 * pairs);
    const std::size_t place = (number - 1) % (2 * pairs);
    // With an odd count, the last round has one game for each pair.
    const std::size_t games_each = std::min<std::size_t>(2, games_per_pair - 2 * round);

    std::size_t first = 0;
    std::size_t pair = place / games_each;
    for (; pair >= entrants.size() - 1 - first; ++first) pair -= entrants.size() - 1 - first;
    Pairing pairing{.number = number, .entrants = {first, first + 1 + pair}};
    if (place % games_each == 1) std::swap(pairing.entrants.x, pairing.entrants.o);
    if (!openings.empty()) pairing.opening = openings[round % openings.size()];
    return pairing;
}

}  // namespace inarow::match
