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

/// Reads SGF, psq or PlayOK's text, which may have a title above it. Returns false if the text is none of them.
bool parse_games(std::string_view text, const records::GameSink& sink) {
    for (records::Lines lines(text); const auto line = lines.next();) {
        const auto line_start = static_cast<std::size_t>(line->raw.data() - text.data());
        const std::size_t bracket = line->raw.find('(');
        // Any few bytes turn up by chance in a large binary file.
        if (records::is_binary(line->raw.substr(0, bracket))) throw records::unknown_format();
        if (line->folded.find('(') != std::string::npos && bracket != std::string_view::npos &&
            records::starts_sgf_game(text.substr(line_start + bracket))) {
            records::parse_sgf(text, line_start + bracket, sink);
            return true;
        }
        if (records::starts_playok_game(line->folded)) {
            records::parse_playok(text, sink);
            return true;
        }
        if (line->folded.find("piskvorky") != std::string::npos) {
            records::parse_psq(text, sink);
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
    const Variant guess = fits_tictactoe(draft, hint) ? Variant::TicTacToe : draft.usual_variant;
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

Record read_first_game(std::string_view text, const RulesHint& hint) {
    Draft draft;
    const auto keep_first = [&](Draft game) {
        draft = std::move(game);
        return false;
    };
    if (!parse_games(text, keep_first)) {
        draft = records::parse_cell_list(text);
        draft.rows_from_bottom = hint.rows_from_bottom;
    }
    const Rules rules = choose_rules(draft, hint);
    const bool more_games = draft.more_games;
    Record record = records::replay(std::move(draft), rules);
    if (more_games) record.warnings.emplace_back("The file holds more games: only the first is read.");
    return record;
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
    const auto [text, is_utf8] = records::decode_saved(bytes, hint.encoding);
    if (is_utf8) return read_first_game(text, hint);
    constexpr std::string_view advice = "give its character set with --encoding, such as gbk, shift_jis or cp1250";
    try {
        Record record = read_first_game(text, hint);
        record.warnings.push_back(
            fmt::format("The file is not UTF-8, so names may be garbled and moves missing: {}.", advice));
        return record;
    } catch (const RecordError& error) {
        if (records::is_binary(text)) throw;
        throw RecordError(0, fmt::format("{}; it is not UTF-8, so {}", error.what(), advice));
    }
}

std::vector<Opening> read_openings(std::string_view bytes, const Rules& rules, std::string_view encoding) {
    check_size(bytes);
    const std::string text = records::decode_saved(bytes, encoding).text;
    std::vector<Opening> openings;
    const auto keep_all = [&](Draft game) {
        openings.push_back(records::opening_of(std::move(game), rules));
        return true;
    };
    if (!parse_games(text, keep_all)) return records::parse_opening_lines(text, rules);
    return openings;
}

}  // namespace inarow
