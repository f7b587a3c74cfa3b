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

constexpr std::string_view header_word = "piskvorky";

/// The numbers of a header such as "Piskvorky 20x20, 11:11, 0", if the line holds one that gives a size.
std::vector<std::string_view> header_fields(std::string_view folded) {
    const std::size_t start = folded.find(header_word);
    if (start == std::string_view::npos) return {};
    auto fields = split(folded.substr(start + header_word.size()), " \t,;\"x:");
    if (fields.size() < 2 || !parse_integer(fields[0]) || !parse_integer(fields[1])) fields.clear();
    return fields;
}

/// Returns whether the second player started.
bool read_header(const Line& line, Draft& draft) {
    const auto fields = header_fields(line.folded);
    if (fields.empty()) {
        throw RecordError(line.number, "the header should give the board's size, as in \"Piskvorky 20x20, 11:11, 0\"");
    }
    draft.rules.cols = parse_integer(fields[0]);
    draft.rules.rows = parse_integer(fields[1]);
    draft.rules_line = line.number;
    return fields.size() >= 5 && fields[4] == "1";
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
        if (words[0] == "1" || words[0] == "2") draft.has_winner = true;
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

/// An apostrophe keeps a name from being read as a move, a status, a header or a formula.
std::string name_line(std::string_view name) {
    std::string text = printable(name);
    const std::string folded = fold_typed(text);
    const char first = folded.empty() ? ' ' : folded.front();
    const bool is_text = (first >= 'a' && first <= 'z') || static_cast<unsigned char>(first) >= 0x80;
    if (is_text && folded.find(header_word) == std::string::npos) return text;
    // The reader would pass over a line of nothing but punctuation or comment.
    return Lines(text).next() ? "'" + text : "_" + text;
}

RecordError not_a_move(const Line& line) {
    return {line.number, fmt::format("{} is not a move such as 8,8,0", excerpt(line.raw))};
}

/// Piskvork's status is 0 for a normal end and -1 for an unknown one.
void read_status(int status, Draft& draft) {
    constexpr int timeout = 15;
    constexpr int engine_error = -2;
    if (status == timeout || status == engine_error) {
        draft.has_winner = true;
        draft.forfeit_reason = status == timeout ? Reason::Timeout : Reason::Abandoned;
        if (status == engine_error) draft.forfeit_cause = "crashed or broke a rule";
    } else if (status != 0 && status != -1) {
        draft.warn(fmt::format("The status {} is not understood, and is left out.", status));
    }
}

/// A name may begin like a header too, but no move follows it.
bool starts_next_game(const Line& line, Lines rest) {
    const auto fields = header_fields(line.folded);
    if (fields.empty() || line.folded.starts_with('\'')) return false;
    if (fields.size() >= 5) return true;
    const auto next = rest.next();
    return next && parse_psq_move(split(next->folded));
}

class PsqGame {
public:
    explicit PsqGame(const Line& header) : named_(read_header(header, draft_) ? Side::O : Side::X) {}

    void read(const Line& line) {
        const auto words = split(line.folded);
        if (words.empty()) return;
        const auto number = line.folded.starts_with('\'') ? std::nullopt : parse_integer(words[0]);
        const auto move = number ? parse_psq_move(words) : std::nullopt;
        if (move && !broken_move_) return draft_.add({line.number, *move});
        if (!broken_move_) broken_move_ = not_a_move(line);
        if (move && (words.size() == 3 || !status_)) throw RecordError(*broken_move_);
        if (status_ && names_ == 2 && (number ? words.size() > 1 : is_ours(words))) {
            read_result(line, words, draft_);
        } else if (number && words.size() == 1) {
            // A comma after the number is the sign of a move that was cut short.
            if (names_ == 0 && !line.folded.ends_with(words[0]) && number >= 0) throw not_a_move(line);
            status_ = number;
        } else if (number && line.folded.find(',') != std::string::npos) {
            read_result(line, words, draft_);
            if (!status_ && !draft_.rules.variant) throw not_a_move(line);
        } else if (names_ < 2) {
            const std::string_view name = trim_spaces(line.raw);
            draft_.names[named_] = shown_text(name.substr(name.starts_with('\'') ? 1 : 0));
            named_ = other(named_);
            ++names_;
        }
    }

    Draft finish(bool more_games) && {
        if (status_) read_status(*status_, draft_);
        draft_.more_games = more_games;
        return std::move(draft_);
    }

private:
    Draft draft_;
    Side named_;
    std::optional<RecordError> broken_move_;  ///< The first line that was no move, in case moves follow it.
    std::optional<int> status_;
    int names_ = 0;
};

}  // namespace

void parse_psq(std::string_view text, const GameSink& sink) {
    Lines lines(text);
    std::optional<Line> line = lines.next();
    while (line->folded.find(header_word) == std::string::npos) line = lines.next();
    while (line) {
        PsqGame game(*line);
        for (line = lines.next(); line && !starts_next_game(*line, lines); line = lines.next()) game.read(*line);
        if (line) {
            // A file with no last line end leaves its last line in front of the header that is joined to it.
            const std::string last = line->folded.substr(0, line->folded.find(header_word));
            game.read({line->number, last, last});
        }
        if (!sink(std::move(game).finish(line.has_value()))) return;
    }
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
