// PlayOK's text: tags as in chess, then numbered moves whose rows count from the bottom, and a score.
//
// The two seats take turns throughout, so a choice of colour and the "--" that may follow it each fill a turn. The tags
// and the score go by the seats, of which the first need not end up with black.
#include <algorithm>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "records/draft.hpp"
#include "records/result.hpp"
#include "records/saved_text.hpp"

namespace inarow::records {
namespace {

class PlayOkGame {
public:
    /// The next game begins with a tag after the moves, with a second type, or with a first move after the score.
    [[nodiscard]] bool ends_before(const Line& line) const {
        if (!line.folded.starts_with('[')) return scored_ && line.folded.starts_with("1.");
        return scored_ || turns_ > 0 || (draft_.rules.rows && starts_playok_game(line.folded));
    }

    void read(const Line& line) {
        if (line.folded.starts_with('[')) return read_tags(line);
        for (const std::string_view word : split(line.folded)) {
            if (scored_) return draft_.warn("What follows the score is left out.");
            read_turn(without_move_number(word), line.number);
        }
    }

    Draft finish(bool more_games) && {
        if (!draft_.rules.rows) throw unknown_format();
        draft_.more_games = more_games;
        if (!swapped_) return std::move(draft_);
        std::swap(draft_.names.x, draft_.names.o);
        if (auto& result = draft_.stated_result; result && result->winner) {
            result->winner = other(*result->winner);
            draft_.warn("The players exchanged colours. The score is taken to give the opener's points first.");
        }
        return std::move(draft_);
    }

private:
    void read_tags(const Line& line) {
        for (std::string_view rest = trim_spaces(line.raw); rest.starts_with('[');) {
            const std::size_t open = rest.find('"');
            const std::size_t close = open == std::string_view::npos ? open : rest.find("\"]", open + 1);
            if (close == std::string_view::npos) {
                throw RecordError(line.number, fmt::format("{} is not a tag such as [Black \"Ann\"]", excerpt(rest)));
            }
            read_tag(fold_typed(rest.substr(1, open - 1)), rest.substr(open + 1, close - open - 1), line.number);
            rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t", close + 2)));
        }
    }

    void read_tag(std::string_view name, std::string_view value, int line) {
        if (name == "black" || name == "white") {
            draft_.names[name == "black" ? Side::X : Side::O] = shown_text(value);
        } else if (name == "result") {
            draft_.read_result(value);
        } else if (name == "date" && value.find('?') == std::string_view::npos) {
            draft_.dates = shown_text(value);
            std::ranges::replace(draft_.dates, '.', '-');
        } else if (name == "gametype") {
            // A type that does not end with a board's size is another game's, such as draughts.
            const std::string folded = fold_typed(value);
            const auto fields = split(folded);
            const auto size = fields.size() < 2 ? std::nullopt : parse_integer(fields.back());
            if (size < 5) throw unknown_format();
            draft_.rules.rows = draft_.rules.cols = size;
            draft_.rules_line = line;
        }
    }

    void read_turn(std::string_view word, int line) {
        if (word.empty()) return;
        if (const auto score = parse_score(word); score || word == "*") {
            if (score) draft_.stated_result = score;
            scored_ = true;
            return;
        }
        const bool first_seat = turns_++ % 2 == 0;
        if (word == "white" || word == "black") {
            draft_.opening_rule = OpeningRule::Swap2;
            swapped_ = first_seat != (word == "black");
        } else if (const auto cell = parse_cell(word)) {
            // The opener places stones of both colours, but in turn, so the last stone tells who holds which.
            swapped_ = first_seat != (draft_.stones.size() % 2 == 0);
            draft_.add({line, *cell});
        } else if (word == "pass") {
            throw RecordError(line, "a player passes, and a game with a pass cannot be shown");
        } else if (word != "--") {
            throw RecordError(line, fmt::format("{} is not a cell such as h8", excerpt(word)));
        }
    }

    Draft draft_{.usual_variant = Variant::Standard, .rows_from_bottom = true};
    int turns_ = 0;
    bool swapped_ = false;
    bool scored_ = false;
};

}  // namespace

bool starts_playok_game(std::string_view folded) {
    return folded.starts_with('[') && folded.find("[gametype") != std::string_view::npos;
}

void parse_playok(std::string_view text, const GameSink& sink) {
    Lines lines(text);
    std::optional<Line> line = lines.next();
    while (!line->folded.starts_with('[')) line = lines.next();
    while (line) {
        PlayOkGame game;
        for (; line && !game.ends_before(*line); line = lines.next()) game.read(*line);
        if (!sink(std::move(game).finish(line.has_value()))) return;
    }
}

}  // namespace inarow::records
