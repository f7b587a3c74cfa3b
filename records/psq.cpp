// Piskvork's format: a header, a line for each move, and then two names, a status, and Gomocup's "1,Renju".
//
// That last digit is 0 for a draw. Otherwise it counts from whoever moved first after the opening, whose length the
// file does not give; but a referee's game that stops short of a line was always lost by the side to move. A game here
// can also be lost out of turn, so our files add the result in words: "2,renju inarow winner=o reason=resign".
#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "protocol/words.hpp"
#include "records/draft.hpp"
#include "records/saved_text.hpp"

namespace inarow {
namespace records {
namespace {

/// Reads "Piskvorky 20x20, 11:11, 0", and returns whether the second player started.
bool read_header(const Line& line, Draft& draft) {
    const std::string_view folded = line.folded;
    const auto words = split(folded.substr(folded.find('y') + 1), " \t,;\"x:");
    if (words.size() >= 2) {
        draft.rules.cols = parse_integer(words[0]);
        draft.rules.rows = parse_integer(words[1]);
    }
    if (!draft.rules.cols || !draft.rules.rows) {
        throw RecordError(line.number, "the header should give the board's size, as in \"Piskvorky 20x20, 11:11, 0\"");
    }
    draft.rules_line = line.number;
    return words.size() >= 5 && words[4] == "1";
}

std::optional<Cell> parse_psq_move(const std::vector<std::string_view>& words) {
    if (words.size() < 2 || words.size() > 3) return std::nullopt;
    if (words.size() == 3 && words[2].find_first_not_of("-.0123456789") != std::string_view::npos) return std::nullopt;
    const auto col = parse_integer(words[0]);
    const auto row = parse_integer(words[1]);
    if (!col || !row) return std::nullopt;
    return Cell{.row = *row - 1, .col = *col - 1};
}

bool is_ours(const std::vector<std::string_view>& words) {
    return std::ranges::find(words, "inarow") != words.end();
}

void read_result(const Line& line, const std::vector<std::string_view>& words, Draft& draft) {
    draft.read_rules_name(line.folded);
    if (!is_ours(words)) {
        draft.has_winner = words[0] == "1" || words[0] == "2";
        if (words[0] == "0") draft.stated_result = Conclusion{};
        return;
    }
    if (!parse_integer(words[0])) return;
    draft.stated_result = Conclusion{};
    for (const std::string_view word : words) {
        if (word.starts_with("winner=")) draft.stated_result->winner = parse_word<Side>(word.substr(7));
        if (word.starts_with("reason=")) draft.stated_result->reason = parse_word<Reason>(word.substr(7));
    }
}

/// An apostrophe keeps a name from being read as a move, a status or a formula.
std::string name_line(std::string_view name) {
    std::string text = printable(name);
    const std::string folded = fold_typed(text);
    const char first = folded.empty() ? ' ' : folded.front();
    const bool is_text = (first >= 'a' && first <= 'z') || static_cast<unsigned char>(first) >= 0x80;
    if (is_text) return text;
    // The reader would pass over a line of nothing but punctuation or comment.
    return Lines(text).next() ? "'" + text : "_" + text;
}

RecordError not_a_move(const Line& line) {
    return {line.number, fmt::format("{} is not a move such as 8,8,0", excerpt(line.raw))};
}

}  // namespace

Draft parse_psq(std::string_view text) {
    Draft draft;
    Lines lines(text);
    std::optional<Line> line = lines.next();
    while (line->folded.find("piskvorky") == std::string::npos) line = lines.next();
    line->folded.erase(0, line->folded.find("piskvorky"));
    Side named = read_header(*line, draft) ? Side::O : Side::X;

    std::optional<Line> after_moves;
    bool status_seen = false;
    int names = 0;
    while ((line = lines.next())) {
        const auto words = split(line->folded);
        const bool quoted = line->folded.starts_with('\'');
        const bool numeric = !quoted && parse_integer(words[0]);
        const auto move = numeric ? parse_psq_move(words) : std::nullopt;
        if (move && !after_moves) {
            draft.add({line->number, *move});
            continue;
        }
        if (!after_moves) after_moves = line;
        if (move && (words.size() == 3 || !status_seen)) throw not_a_move(*after_moves);
        if (status_seen && names == 2 && (numeric ? words.size() > 1 : is_ours(words))) {
            read_result(*line, words, draft);
        } else if (numeric && words.size() == 1) {
            // A comma after the number is the sign of a move that was cut short.
            if (names == 0 && !line->folded.ends_with(words[0]) && words[0] != "-1") throw not_a_move(*line);
            status_seen = true;
        } else if (numeric && line->folded.find(',') != std::string::npos) {
            read_result(*line, words, draft);
            if (!status_seen && !draft.rules.variant) throw not_a_move(*line);
        } else if (names < 2) {
            draft.names[named] = printable(line->raw.substr(line->raw.starts_with('\'') ? 1 : 0));
            named = other(named);
            ++names;
        }
    }
    return draft;
}

}  // namespace records

std::string to_psq(const Record& record) {
    // The zeros mark both players as people, so that Piskvork takes neither name for a program to run.
    std::string text = fmt::format("Piskvorky {}x{}, 0:0, 0\n", record.rules.cols, record.rules.rows);
    const auto out = std::back_inserter(text);
    const auto write_move = [&](Cell cell) { fmt::format_to(out, "{},{},0\n", cell.col + 1, cell.row + 1); };
    std::ranges::for_each(record.moves, write_move);
    if (record.foul) write_move(*record.foul);
    fmt::format_to(out, "{}\n{}\n-1\n", records::name_line(record.names.x), records::name_line(record.names.o));

    const std::string rules = records::rules_name(record.rules, record.opening_rule);
    if (!record.ending || record.ending->reason == Reason::Aborted) return text + rules + " inarow\n";
    const auto [winner, reason] = *record.ending;
    fmt::format_to(out, "{},{} inarow", winner ? (winner == Side::X ? 1 : 2) : 0, rules);
    if (winner) fmt::format_to(out, " winner={}", word_for(*winner));
    if (reason) fmt::format_to(out, " reason={}", word_for(*reason));
    return text + '\n';
}

}  // namespace inarow
