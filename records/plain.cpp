// Plain lists of cells.
#include <algorithm>

#include <fmt/format.h>

#include "records/draft.hpp"
#include "records/saved_text.hpp"

namespace inarow::records {
namespace {

constexpr std::string_view digits = "0123456789";

std::optional<Conclusion> parse_score(std::string_view word) {
    if (word == "1-0") return Conclusion{Side::X};
    if (word == "0-1") return Conclusion{Side::O};
    if (word == "1/2-1/2" || word == "1/2") return Conclusion{};
    return std::nullopt;
}

/// One cell, or several run together as in "h8i9". A move number such as "12." may come first.
std::optional<std::vector<Cell>> parse_cells(std::string_view word) {
    const std::size_t number = word.find_first_not_of(digits);
    if (number != 0 && number != std::string_view::npos && (word[number] == '.' || word[number] == ')')) {
        word.remove_prefix(number + 1);
    }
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

void add_cells(const Line& line, Draft& draft) {
    const auto words = split(line.folded);
    // A semicolon separates cells, but at the start of a line of prose it marks a comment.
    if (line.folded.starts_with(';') && !parse_cells(words.front())) return;
    for (const std::string_view word : words) {
        if (const auto cells = parse_cells(word)) {
            for (const Cell cell : *cells) draft.add({line.number, cell});
        } else if (const auto score = parse_score(word)) {
            draft.stated_result = score;
        } else {
            throw RecordError(line.number, fmt::format("{} is not a cell such as h8", excerpt(word)));
        }
    }
}

/// Gomocup gives openings as column and row offsets from the centre. Only a negative one proves that it is that form.
bool holds_offsets(std::string_view text) {
    const auto is_integer = [](std::string_view word) { return parse_integer(word).has_value(); };
    for (Lines lines(text); const auto line = lines.next();) {
        if (!std::ranges::all_of(split(line->folded), is_integer)) return false;
        if (line->folded.find('-') != std::string::npos) return true;
    }
    return false;
}

void add_offsets(const Line& line, const Rules& rules, Draft& draft) {
    const auto words = split(line.folded);
    for (std::size_t i = 0; i < words.size(); i += 2) {
        const auto col = parse_integer(words[i]);
        const auto row = i + 1 < words.size() ? parse_integer(words[i + 1]) : std::nullopt;
        if (!col || !row) throw RecordError(line.number, "expected pairs of offsets from the centre, such as -1,2");
        draft.add({line.number, {.row = rules.rows / 2 + *row, .col = rules.cols / 2 + *col}});
    }
}

}  // namespace

Draft parse_cell_list(std::string_view text) {
    Draft draft;
    for (Lines lines(text); const auto line = lines.next();) add_cells(*line, draft);
    if (draft.stones.empty()) throw RecordError(0, "it holds no moves");
    return draft;
}

std::vector<Opening> parse_opening_lines(std::string_view text, const Rules& rules) {
    const bool offsets = holds_offsets(text);
    std::vector<Opening> openings;
    for (Lines lines(text); const auto line = lines.next();) {
        Draft draft;
        if (offsets) {
            add_offsets(*line, rules, draft);
        } else {
            add_cells(*line, draft);
        }
        if (!draft.stones.empty()) openings.push_back(opening_of(std::move(draft), rules));
    }
    if (openings.empty()) throw RecordError(0, "it holds no openings");
    return openings;
}

}  // namespace inarow::records
