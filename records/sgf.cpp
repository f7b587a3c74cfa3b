// The Smart Game Format. The reader keeps a count of open variations, not a stack, so no nesting is too deep for it.
#include <algorithm>
#include <cctype>
#include <iterator>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "records/draft.hpp"
#include "records/saved_text.hpp"

namespace inarow {
namespace records {
namespace {

struct Property {
    int line = 0;
    std::string name;
    std::string value;
};

Cell parse_point(std::string_view folded, const Property& property) {
    const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
    if (folded.size() != 2 || !std::ranges::all_of(folded, is_letter)) {
        throw RecordError(property.line,
                          fmt::format("{} in {}[] is not a point such as hh", excerpt(property.value), property.name));
    }
    return {.row = folded[1] - 'a', .col = folded[0] - 'a'};
}

/// The value is one point, or a rectangle such as "aa:cc".
void read_setup(std::string_view folded, const Property& property, Draft& draft) {
    if (folded.empty()) return;
    const std::size_t colon = folded.find(':');
    const Cell from = parse_point(folded.substr(0, colon), property);
    const Cell to = colon == std::string_view::npos ? from : parse_point(folded.substr(colon + 1), property);
    const Cell low{std::min(from.row, to.row), std::min(from.col, to.col)};
    const Cell high{std::max(from.row, to.row), std::max(from.col, to.col)};
    if (property.name == "AE") {
        std::erase_if(draft.stones, [&](const Stone& stone) {
            const auto [row, col] = stone.at;
            return low.row <= row && row <= high.row && low.col <= col && col <= high.col;
        });
        return;
    }
    const Side side = property.name == "AB" ? Side::X : Side::O;
    for (int row = low.row; row <= high.row; ++row) {
        for (int col = low.col; col <= high.col; ++col) draft.add({property.line, {row, col}, side, true});
    }
}

void read_size(std::string_view folded, const Property& property, Draft& draft) {
    const auto sides = split(folded, " :x");
    const bool shaped = sides.size() == 1 || sides.size() == 2;
    draft.rules.cols = shaped ? parse_integer(sides.front()) : std::nullopt;
    draft.rules.rows = shaped ? parse_integer(sides.back()) : std::nullopt;
    if (!draft.rules.cols || !draft.rules.rows) {
        throw RecordError(property.line, fmt::format("{} in SZ[] is not a board size", excerpt(property.value)));
    }
    draft.rules_line = property.line;
}

void read_rules(std::string_view folded, Draft& draft) {
    // The numbers are Gomocup's.
    if (folded == "0") draft.rules.variant = Variant::Freestyle;
    if (folded == "1") draft.rules.variant = Variant::Standard;
    if (folded == "2" || folded == "4" || folded == "rif") draft.rules.variant = Variant::Renju;
    if (folded == "8" || folded == "9") draft.rules.variant = Variant::Caro;
    draft.read_rules_name(folded);
}

void read_move(std::string_view folded, const Property& property, Draft& draft) {
    const Side side = property.name == "B" ? Side::X : Side::O;
    const bool pass = folded.empty() || folded == "pass" ||
                      (folded == "tt" && std::max(draft.rules.cols, draft.rules.rows).value_or(0) < 20);
    if (folded == "resign") {
        draft.stated_result = Conclusion{other(side), Reason::Resign};
    } else if (pass) {
        draft.pass();
    } else if (folded != "swap") {
        draft.add({property.line, parse_point(folded, property), side});
    }
}

void read_property(const Property& property, Draft& draft) {
    const std::string& name = property.name;
    const auto folded = [&] { return fold_typed(property.value); };
    if (name == "B" || name == "W") {
        read_move(folded(), property, draft);
    } else if (name == "AB" || name == "AW" || name == "AE") {
        read_setup(folded(), property, draft);
    } else if (name == "QPR" || name == "QSLW") {
        // Gomoku Quest gives the first three stones in the one, and the fourth in the other.
        const std::string points = folded();
        const auto side = name == "QSLW" ? std::optional(Side::O) : std::nullopt;
        for (const std::string_view point : split(points))
            draft.add({property.line, parse_point(point, property), side});
    } else if (name == "SZ") {
        read_size(folded(), property, draft);
    } else if (name == "RU") {
        read_rules(folded(), draft);
    } else if (name == "RE") {
        draft.read_result(property.value);
    } else if (name == "DT") {
        draft.dates = shown_text(property.value);
    } else if (name == "GC") {
        draft.comment = shown_text(property.value);
    } else if (name == "PB" || name == "PW") {
        draft.names[name == "PB" ? Side::X : Side::O] = shown_text(property.value);
    }
}

class SgfReader {
public:
    SgfReader(std::string_view text, std::size_t start) : text_(text) {
        while (at_ < start) take();
    }

    /// The main line takes the first variation at every fork, so it is all that comes before the first `)`.
    Draft read_game() {
        Draft draft{.rules_line = line_};
        const int first_line = line_;
        std::string name;
        bool main_line = true;
        costly_values_ = 0;
        std::size_t open = 0;
        do {
            if (at_ == text_.size()) {
                throw RecordError(last_line_, fmt::format("the file ends before the \")\" that closes the game "
                                                          "begun on line {}",
                                                          first_line));
            }
            const char next = text_[at_];
            if (next == '[' && !name.empty()) {
                const Property property{line_, name, take_value()};
                if (main_line) {
                    count_read(property);
                    read_property(property, draft);
                } else if (name == "B" || name == "W") {
                    draft.warn("Variations are left out: only the main line is read.");
                }
            } else if (std::isalpha(static_cast<unsigned char>(next)) != 0) {
                name = take_name();
            } else if (next == '(' || next == ')' || next == ';') {
                take();
                name.clear();
                if (next == '(') ++open;
                if (next == ')') --open;
                main_line = main_line && next != ')';
            } else {
                skip_space_or_comment();
            }
        } while (open > 0);
        draft.more_games = find_game(draft);
        if (std::ranges::count(draft.stones, true, &Stone::setup) > 2) {
            draft.warn("The file does not say in which order its setup stones were played, so one is made up.");
        }
        return draft;
    }

private:
    /// Passes over any text that follows a game, and returns whether another comes.
    bool find_game(Draft& last) {
        for (; at_ < text_.size() && !starts_sgf_game(text_.substr(at_)); take()) {
            const std::string_view next = text_.substr(at_, 3);
            if (next == ";B[" || next == ";W[") last.warn("Moves after the \")\" that closes the game are left out.");
        }
        return at_ < text_.size();
    }

    /// Each value of these takes far more work than its few bytes, and no game needs many.
    void count_read(const Property& property) {
        if (property.name != "AE" && property.name != "RE" && property.name != "RU") return;
        if (++costly_values_ > max_board_side * max_board_side) {
            throw RecordError(property.line, fmt::format("too many values of {}[]", property.name));
        }
    }

    char take() {
        const char taken = text_[at_++];
        if (taken == '\n') {
            ++line_;
        } else {
            last_line_ = line_;
        }
        return taken;
    }

    [[nodiscard]] std::string_view rest_of_line() const { return text_.substr(at_, text_.find('\n', at_) - at_); }

    void skip_space_or_comment() {
        if (text_[at_] == '#' || text_.substr(at_).starts_with("//")) {
            at_ += rest_of_line().size();
        } else if (std::isspace(static_cast<unsigned char>(text_[at_])) != 0) {
            take();
        } else {
            throw RecordError(line_, fmt::format("expected an SGF property at {}", excerpt(rest_of_line())));
        }
    }

    /// Old files spell names out, as in "AddBlack", where only the capitals count.
    std::string take_name() {
        const int line = line_;
        std::string word;
        while (at_ < text_.size() && std::isalnum(static_cast<unsigned char>(text_[at_])) != 0) word += take();
        const std::size_t value = text_.find_first_not_of(" \t\n", at_);
        if (value != std::string_view::npos && text_[value] != '[') {
            throw RecordError(line, fmt::format("the property {} has no value in brackets", excerpt(word)));
        }
        const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
        if (std::ranges::all_of(word, is_lower)) {
            for (char& c : word) c = static_cast<char>(c - 'a' + 'A');
        }
        std::erase_if(word, is_lower);
        return word.empty() ? "?" : word.substr(0, 8);
    }

    std::string take_value() {
        const int line = line_;
        std::string value;
        take();
        while (at_ < text_.size()) {
            const char taken = take();
            if (taken == ']') return value;
            if (taken != '\\') {
                value += taken == '\n' ? ' ' : taken;
            } else if (at_ < text_.size() && take() != '\n') {
                value += text_[at_ - 1];
            }
        }
        throw RecordError(line, "a \"[\" is never closed");
    }

    std::string_view text_;
    std::size_t at_ = 0;
    int costly_values_ = 0;
    int line_ = 1;
    int last_line_ = 1;  ///< The last line that was not empty.
};

std::string escape_sgf(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (c == ']' || c == '\\') escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::string sgf_result(const Conclusion& ending) {
    if (!ending.winner) return ending.reason == Reason::Aborted ? "Void" : "0";
    std::string text = ending.winner == Side::X ? "B+" : "W+";
    if (ending.reason == Reason::Resign) text += 'R';
    if (ending.reason == Reason::Timeout) text += 'T';
    if (ending.reason == Reason::Abandoned) text += 'F';
    return text;
}

}  // namespace

bool starts_sgf_game(std::string_view text) {
    if (!text.starts_with('(')) return false;
    const std::size_t next = text.find_first_not_of(" \t\n", 1);
    if (next == std::string_view::npos) return false;
    if (text[next] == ';') return true;
    // Some programs leave out the first semicolon, so a property's name and bracket will do.
    const std::string_view start = text.substr(next, 3);
    const std::string_view name = start.substr(0, start.find('['));
    const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
    if (name.empty() || name.size() == start.size()) return false;
    return std::ranges::all_of(name, is_capital) || name == "gm" || name == "ff" || name == "sz";
}

void parse_sgf(std::string_view text, std::size_t start, const GameSink& sink) {
    SgfReader reader(text, start);
    for (bool more = true; more;) {
        Draft game = reader.read_game();
        more = game.more_games;
        if (!sink(std::move(game))) return;
    }
}

}  // namespace records

std::string to_sgf(const Record& record) {
    using records::escape_sgf;
    const Rules& rules = record.rules;
    std::string text = fmt::format("(;FF[4]GM[4]CA[UTF-8]SZ[{}", rules.cols);
    const auto out = std::back_inserter(text);
    if (rules.rows != rules.cols) fmt::format_to(out, ":{}", rules.rows);
    fmt::format_to(out, "]RU[{}]", records::rules_name(rules, record.opening_rule));
    if (!record.dates.empty()) fmt::format_to(out, "DT[{}]", escape_sgf(record.dates));
    if (record.ending) fmt::format_to(out, "RE[{}]", records::sgf_result(*record.ending));
    fmt::format_to(out, "\nPB[{}]PW[{}]", escape_sgf(record.names.x), escape_sgf(record.names.o));
    if (!record.comment.empty()) fmt::format_to(out, "\nGC[{}]", escape_sgf(record.comment));

    std::vector<Cell> moves = record.moves;
    if (record.foul) moves.push_back(*record.foul);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        fmt::format_to(out, "{};{}[{:c}{:c}]", i % 12 == 0 ? "\n" : "", i % 2 == 0 ? 'B' : 'W', 'a' + moves[i].col,
                       'a' + moves[i].row);
    }
    return text + ")\n";
}

}  // namespace inarow
