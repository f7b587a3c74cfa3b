#include "clients/connection/tournament_link.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "protocol/text.hpp"

namespace inarow::connection {

TournamentLink parse_tournament_link(std::string_view text) {
    // The path keeps its letter case. A link that is copied from a sentence may bring the punctuation along.
    std::string link = fold_width(text);
    link.erase(link.find_last_not_of("/.,)>") + 1);
    const std::string folded = fold_typed(link);
    if (const auto id = parse_tournament_id(folded)) return {*id, std::nullopt};

    for (const std::string_view mark : {"#tournament=", "/tournaments/"}) {
        const std::size_t place = folded.rfind(mark);
        if (place == std::string::npos || place == 0) continue;
        const std::string_view rest = std::string_view(folded).substr(place + mark.size());
        const auto id = parse_tournament_id(rest.substr(0, rest.find_first_of("&.?")));
        if (id) return {*id, parse_address(link.substr(0, place))};
    }
    throw std::invalid_argument(fmt::format(
        "'{}' is neither a tournament's link nor its id, which is ten letters and digits", printable(text)));
}

}  // namespace inarow::connection
