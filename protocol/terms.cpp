#include "protocol/terms.hpp"

#include <fmt/format.h>

namespace inarow {

std::optional<std::string> find_opening_problem(const Rules& rules, const std::vector<Cell>& opening) {
    if (opening.empty()) return std::nullopt;
    Position position(rules);
    for (const Cell cell : opening) {
        const auto illegal = [&](std::string_view why) {
            return fmt::format("has {} as move {}, which {}", to_string(cell), position.ply().next().count, why);
        };
        const Legality legality = position.legality(cell);
        if (legality == Legality::OffBoard) return illegal("is off the board");
        if (legality == Legality::Occupied) return illegal("is taken");
        if (legality == Legality::Forbidden) return illegal("renju forbids");
        position.play(cell);
        if (position.outcome()) return "ends the game, at " + to_string(cell);
    }
    return std::nullopt;
}

}  // namespace inarow
