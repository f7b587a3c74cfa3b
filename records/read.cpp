#include "records/read.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "records/draft.hpp"
#include "records/saved_text.hpp"

namespace inarow {
namespace {

using records::Draft;

void check_size(std::string_view bytes) {
    if (bytes.size() > max_record_bytes) {
        throw RecordError(0, fmt::format("it is larger than {} MiB", max_record_bytes >> 20));
    }
}

/// Reads an SGF or psq file, which may have a title above it. Returns false if the text is neither.
bool parse_games(std::string_view text, const records::GameSink& sink) {
    for (records::Lines lines(text); const auto line = lines.next();) {
        const auto line_start = static_cast<std::size_t>(line->raw.data() - text.data());
        const std::size_t bracket = line->raw.find('(');
        if (line->folded.find('(') != std::string::npos && bracket != std::string_view::npos &&
            records::starts_sgf_game(text.substr(line_start + bracket))) {
            records::parse_sgf(text, line_start + bracket, sink);
            return true;
        }
        if (line->folded.find("piskvorky") != std::string::npos) {
            sink(records::parse_psq(text));
            return true;
        }
    }
    return false;
}

bool fits_tictactoe(const Draft& draft, const RulesHint& hint) {
    const auto rows = draft.rules.rows ? draft.rules.rows : hint.rows;
    const auto cols = draft.rules.cols ? draft.rules.cols : hint.cols;
    if (rows || cols) return rows == 3 && cols == 3;
    return !draft.stones.empty() && std::ranges::all_of(draft.stones, [](const records::Stone& stone) {
        return stone.at.row < 3 && stone.at.col < 3;
    });
}

Rules choose_rules(const Draft& draft, const RulesHint& hint) {
    const RulesHint& file = draft.rules;
    const Variant guess = fits_tictactoe(draft, hint) ? Variant::TicTacToe : Variant::Freestyle;
    Rules rules = default_rules(file.variant.value_or(hint.variant.value_or(guess)));
    // Other programs' gomoku is on 15x15. Our own files always give their size.
    if (file.variant == Variant::Gomoku && !file.rows) rules = default_rules(Variant::Freestyle);
    rules.rows = file.rows.value_or(hint.rows.value_or(rules.rows));
    rules.cols = file.cols.value_or(hint.cols.value_or(rules.cols));
    // A file that names its variant has thereby given k.
    rules.k = (file.variant ? file.k : hint.k).value_or(rules.k);
    if (const auto problem = find_problem(rules)) {
        throw RecordError(draft.rules_line,
                          fmt::format("{} cannot be played on a board of size {}x{}: {}", records::rules_name(rules),
                                      rules.cols, rules.rows, problem->message));
    }
    return rules;
}

}  // namespace

RecordError::RecordError(int line, std::string_view cause)
    : std::runtime_error(printable(line > 0 ? fmt::format("line {}: {}", line, cause) : std::string(cause))),
      line_(line) {}

std::string load_record_file(const std::string& path) {
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"), close);
    std::string bytes;
    std::array<char, 16384> chunk{};
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
        check_size(bytes);
    }
    if (!file || std::ferror(file.get()) != 0) throw RecordError(0, std::generic_category().message(errno));
    return bytes;
}

Record read_record(std::string_view bytes, const RulesHint& hint) {
    check_size(bytes);
    const std::string text = records::decode_saved(bytes);
    Draft draft;
    const auto keep_first = [&](Draft game) {
        draft = std::move(game);
        return false;
    };
    const bool plain = !parse_games(text, keep_first);
    if (plain) draft = records::parse_cell_list(text);
    const Rules rules = choose_rules(draft, hint);
    Record record = records::replay(std::move(draft), rules);
    // The rules hold in a mirror too, and turning the game over last lets errors name cells as the file does.
    if (plain && hint.rows_from_bottom) {
        for (Cell& move : record.moves) move.row = rules.rows - 1 - move.row;
        if (record.foul) record.foul->row = rules.rows - 1 - record.foul->row;
    }
    return record;
}

std::vector<Opening> read_openings(std::string_view bytes, const Rules& rules) {
    check_size(bytes);
    const std::string text = records::decode_saved(bytes);
    std::vector<Opening> openings;
    const auto keep_all = [&](Draft game) {
        openings.push_back(records::opening_of(std::move(game), rules));
        return true;
    };
    if (!parse_games(text, keep_all)) return records::parse_opening_lines(text, rules);
    return openings;
}

}  // namespace inarow
