#include "server/tournaments/csv.hpp"

#include <fmt/format.h>

#include "protocol/words.hpp"

namespace inarow::tournaments {
namespace {

/// Some spreadsheets take the full-width signs for a formula too, and some skip what cannot be seen.
bool reads_as_formula(std::string_view text) {
    const std::string plain = fold_width(text);
    const std::size_t sign = plain.find_first_of("=+-@");
    return sign != std::string::npos && !is_visible(std::string_view(plain).substr(0, sign));
}

/// Such as "007", "1e5" or "3/4", which would become another number or a date.
bool reads_as_value(std::string_view text) {
    const std::string plain = fold_typed(text);
    return plain == "true" || plain == "false" ||
           (plain.find_first_not_of("0123456789 .,:/-+e%$()") == std::string::npos &&
            plain.find_first_of("0123456789") != std::string::npos && !plain.starts_with('e'));
}

/// A spreadsheet that splits at semicolons sees a cell begin after each, even within these quotes.
std::string text_cell(std::string_view text) {
    std::string cell = reads_as_formula(text) || reads_as_value(text) ? "\"'" : "\"";
    for (std::size_t at = 0; at < text.size(); ++at) {
        cell.append(text[at] == '"' ? 2 : 1, text[at]);
        const std::size_t next = std::min(text.find_first_not_of('"', at + 1), text.size());
        if (text[at] == ';' && reads_as_formula(text.substr(next))) cell += '\'';
    }
    return cell + '"';
}

}  // namespace

std::string to_csv(std::span<const message::Standing> standings, PairingSystem system) {
    const bool is_ladder = system == PairingSystem::Ladder;
    // Without the byte order mark, Excel reads names in the system's own code page.
    std::string csv =
        fmt::format("\xEF\xBB\xBFrank,name,handle,score,wins,draws,losses,buchholz,berger,{}status,id\r\n",
                    is_ladder ? "rating,deviation," : "");
    const auto out = std::back_inserter(csv);
    for (const message::Standing& line : standings) {
        fmt::format_to(out, "{},{},{},{},{},{},{},{},{},", line.rank, text_cell(line.player.name),
                       text_cell(line.player.handle.value_or("")), line.score.number(), line.wins, line.draws,
                       line.losses, line.buchholz.number(), line.berger.number());
        if (is_ladder) fmt::format_to(out, "{},{},", *line.rating, *line.deviation);
        fmt::format_to(out, "{},{}\r\n", word_for(line.status), to_string(line.player.id));
    }
    return csv;
}

}  // namespace inarow::tournaments
