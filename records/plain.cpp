// Plain lists of cells.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "records/draft.hpp"
#include "records/result.hpp"
#include "records/saved_text.hpp"

namespace inarow::records {
namespace {

constexpr std::string_view digits = "0123456789";

/// One cell, or several run together as in "h8i9". A move number such as "12." may come first.
std::optional<std::vector<Cell>> parse_cells(std::string_view word) {
    word = without_move_number(word);
    std::vector<Cell> cells;
    while (!word.empty()) {
        const std::string_view name = word.substr(0, word.find_first_not_of(digits, 1));
        const auto cell = parse_cell(name);
        if (!cell) return std::nullopt;
        cells.push_back(*cell);
        word.remove_prefix(name.size());
    }
    return cells;
}

/// A semicolon separates cells, but at the start of a line of prose it marks a comment.
std::vector<std::string_view> words_of(const Line& line) {
    auto words = split(line.folded);
    if (line.folded.starts_with(';') && !parse_cells(words.front())) words.clear();
    return words;
}

RecordError not_a_cell(std::string_view word, int line) {
    return {line, fmt::format("{} is not a cell such as h8", excerpt(word))};
}

/// Gathers a list's first game, which ends with its score or where the moves' numbers start again.
class CellList {
public:
    /// Returns whether the game may go on.
    bool read(const Line& line) {
        return std::ranges::all_of(words_of(line), [&](std::string_view word) {
            ended_ = ended_ || starts_again(word);
            ended_ ? pass_over(word) : read_word(word, line.number);
            return !draft_.more_games;
        });
    }

    Draft finish() && {
        if (draft_.stones.empty()) throw RecordError(0, "it holds no moves");
        if (has_remark_ && !draft_.more_games) draft_.warn("The text after the score is left out.");
        return std::move(draft_);
    }

private:
    bool starts_again(std::string_view word) {
        const std::size_t length = word.size() - without_move_number(word).size();
        if (length == 0) return false;
        const int number = parse_integer(word.substr(0, length - 1)).value_or(0);
        // Two stones may share a number.
        return std::exchange(last_number_, number) > 0 && number == 1 && draft_.stones.size() > 1;
    }

    void pass_over(std::string_view word) {
        const auto cells = parse_cells(word);
        draft_.more_games = cells && !cells->empty();
        has_remark_ = has_remark_ || (!cells && !parse_score(word));
    }

    void read_word(std::string_view word, int line) {
        if (const auto cells = parse_cells(word)) {
            for (const Cell cell : *cells) draft_.add({line, cell, std::exchange(turn_, other(turn_))});
        } else if (const auto score = parse_score(word); score || word == "*") {
            // A score may also stand before its game's moves, and then the next one begins another game.
            ended_ = !draft_.stones.empty();
            if (!draft_.stated_result) draft_.stated_result = score;
        } else if (without_move_number(word) == "pass") {
            draft_.pass();
            turn_ = other(turn_);
        } else {
            throw draft_.stones.empty() ? unknown_format() : not_a_cell(word, line);
        }
    }

    Draft draft_;
    Side turn_ = Side::X;
    int last_number_ = 0;
    bool ended_ = false;
    bool has_remark_ = false;
};

/// Gomocup gives openings as column and row offsets from the centre. A negative number proves that form, and so does
/// 0,0 on a large board, where nobody opens in a corner. Other numbers could as well be coordinates.
bool holds_offsets(std::string_view text, const Rules& rules) {
    constexpr int large_board = 9;
    const auto is_integer = [](std::string_view word) { return parse_integer(word).has_value(); };
    int first_line = 0;
    for (Lines lines(text); const auto line = lines.next();) {
        const auto words = split(line->folded);
        if (!std::ranges::all_of(words, is_integer)) return false;
        if (line->folded.find('-') != std::string::npos) return true;
        if (words.size() % 2 != 0) return false;
        for (std::size_t i = 0; i < words.size() && rules.rows >= large_board; i += 2) {
            if (words[i] == "0" && words[i + 1] == "0") return true;
        }
        if (first_line == 0) first_line = line->number;
    }
    if (first_line == 0) return false;
    throw RecordError(first_line,
                      "these numbers look like offsets from the centre, but none is negative, so they could be "
                      "coordinates too: write cells such as h8");
}

Draft parse_offsets(const Line& line, const Rules& rules) {
    Draft draft;
    const auto words = split(line.folded);
    for (std::size_t i = 0; i < words.size(); i += 2) {
        const auto col = parse_integer(words[i]);
        const auto row = i + 1 < words.size() ? parse_integer(words[i + 1]) : std::nullopt;
        if (!col || !row) throw RecordError(line.number, "expected pairs of offsets from the centre, such as -1,2");
        const Cell cell{.row = rules.rows / 2 + *row, .col = rules.cols / 2 + *col};
        if (cell.row < 0 || cell.row >= rules.rows || cell.col < 0 || cell.col >= rules.cols) {
            throw RecordError(line.number,
                              fmt::format("the offset {},{} from the centre is off the board, which is {}x{}", *col,
                                          *row, rules.cols, rules.rows));
        }
        draft.add({line.number, cell});
    }
    return draft;
}

Draft parse_opening(const Line& line, bool is_first) {
    Draft draft;
    for (const std::string_view word : words_of(line)) {
        if (const auto cells = parse_cells(word)) {
            for (const Cell cell : *cells) draft.add({line.number, cell});
        } else if (!parse_score(word)) {
            throw is_first && draft.stones.empty() ? unknown_format() : not_a_cell(word, line.number);
        }
    }
    return draft;
}

}  // namespace

Draft parse_cell_list(std::string_view text) {
    CellList list;
    for (Lines lines(text); const auto line = lines.next();) {
        if (!list.read(*line)) break;
    }
    return std::move(list).finish();
}

std::vector<Opening> parse_opening_lines(std::string_view text, const Rules& rules) {
    const bool offsets = holds_offsets(text, rules);
    std::vector<Opening> openings;
    for (Lines lines(text); const auto line = lines.next();) {
        Draft draft = offsets ? parse_offsets(*line, rules) : parse_opening(*line, openings.empty());
        if (!draft.stones.empty()) openings.push_back(opening_of(std::move(draft), rules));
    }
    if (openings.empty()) throw RecordError(0, "it holds no openings");
    return openings;
}

}  // namespace inarow::records
