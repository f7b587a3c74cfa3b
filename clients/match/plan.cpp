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

std::optional<Entrant::Kind> kind_of(const std::string& player) {
    const std::size_t colon = player.find(':');
    const std::string word = colon == std::string::npos ? "" : fold_typed(player.substr(0, colon));
    if (word == "bot") return Entrant::Kind::Bot;
    if (word == "engine") return Entrant::Kind::Engine;
    if (word == "script") return Entrant::Kind::Script;
    return std::nullopt;
}

}  // namespace

Entrant parse_entrant(const std::string& text) {
    // A command may hold an equals sign of its own.
    const std::size_t equals = kind_of(text) ? std::string::npos : text.find('=');
    const bool named = equals != std::string::npos;
    const std::string player = named ? text.substr(equals + 1) : text;
    const auto kind = kind_of(player);
    if (!kind) {
        throw UsageError(
            fmt::format("{} is not a player: write bot:LEVEL, engine:COMMAND or script:COMMAND, "
                        "in quotes if it has spaces",
                        text));
    }
    const std::string_view name = named ? trim_spaces(std::string_view(text).substr(0, equals)) : text;
    if (name.empty()) throw UsageError(fmt::format("{}: the name before = is empty", text));

    Entrant entrant{.name = printable(name), .kind = *kind, .named = named};
    const std::string rest = player.substr(player.find(':') + 1);
    if (kind == Entrant::Kind::Bot) {
        const auto level = parse_word<Level>(rest);
        if (!level) throw UsageError(fmt::format("{}: the levels are {}", text, word_choices<Level>()));
        entrant.level = *level;
        return entrant;
    }
    try {
        entrant.command = parse_command(rest);
    } catch (const CannotPlay& error) {
        entrant.problem = printable(error.what());
    }
    return entrant;
}

Millis Timing::thinking_time(std::optional<Millis> left) const {
    if (!left || !clock) return move.value();
    constexpr int moves_to_come = 20;
    const Millis share = std::min(*left / moves_to_come + clock->increment / 2, *left / 2);
    return std::min(share, move.value_or(share));
}

TurnTime Timing::turn_time(std::optional<Millis> left) const {
    // Only the server declares a loss on time, so wait a little beyond the clock.
    const Millis allowed = std::min(move ? *move + margin : Millis::max(), left ? *left + Millis(100) : Millis::max());
    return {.limit = move ? *move : clock.value().initial, .allowed = allowed, .left = left};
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
