// Analysing positions, reviewing games, and reading records.
#pragma once

#include "protocol/game_state.hpp"

namespace inarow {

inline constexpr int max_analysis_lines = 5;
inline constexpr Millis usual_analysis_time{500};
inline constexpr Millis max_analysis_time{2000};
inline constexpr codec::Spec expected_points{.min = 0, .max = 1};

/// Stored reviews hold these numbers, so add at the end only.
enum class MoveVerdict : std::uint8_t { MissedWin, Losing, Mistake };
template <>
inline constexpr auto codec::words_of<MoveVerdict> = vocabulary("verdict", "missed_win", "losing", "mistake");

/// Moves that are legal in their turns, x first. The last may end the game.
struct PlayedMoves {
    Rules rules;
    std::vector<Cell> moves;
    bool operator==(const PlayedMoves&) const = default;

    /// As a group they may be left out altogether, so the schema must not require `moves`.
    static void fields(auto& field, auto& self) {
        rules_fields(field, self.rules);
        field.defaulted("moves", self.moves);
        check(field, self);
    }

    static void check(const auto& field, const PlayedMoves& self) {
        if constexpr (codec::reads<decltype(field)>) {
            if (!field.has("moves")) field.refuse("moves", "is missing");
            if (const auto problem = find_moves_problem(self.rules, self.moves)) field.refuse("moves", *problem);
        }
    }
};

namespace request {

struct Analyse {
    static constexpr std::string_view type = "analyse";
    static constexpr std::string_view about = "The best moves after the given ones. The reply is analysis.";
    PlayedMoves played;
    int lines = 1;
    Millis think = usual_analysis_time;
    bool operator==(const Analyse&) const = default;

    static void fields(auto& field, auto& self) {
        rules_fields(field, self.played.rules);
        field("moves", self.played.moves);
        PlayedMoves::check(field, self.played);
        field.defaulted("lines", self.lines, {.min = 1, .max = max_analysis_lines});
        field.defaulted("think_ms", self.think, {.min = 0, .max = max_analysis_time.count()});
    }
};

struct Review {
    static constexpr std::string_view type = "review";
    static constexpr std::string_view about =
        "Judge each move of a finished game, or of the given moves. The reply is review, which comes again until done.";
    std::optional<GameId> game;
    std::optional<PlayedMoves> played;
    bool operator==(const Review&) const = default;

    static void fields(auto& field, auto& self) {
        if constexpr (codec::reads<decltype(field)>) {
            for (const char* name : {"moves", "variant", "rows", "cols", "k"}) {
                if (field.has("game") && field.has(name)) field.refuse(name, "cannot be given together with 'game'");
            }
        }
        field.optional("game", self.game);
        field.group(self.played);
        if constexpr (codec::reads<decltype(field)>) {
            if (!self.game && !self.played) field.refuse("game", "is missing: name a game, or give 'moves'");
        }
        field.either({"game"}, {"moves"});
    }
};

}  // namespace request

namespace message {

struct AnalysisLine {
    static constexpr std::string_view type = "analysisLine";
    std::vector<Cell> moves;
    double win = 0;  ///< The expected points of the side to move.
    /// The side to move wins by force within this many of its own moves, or loses so if it is negative.
    std::optional<int> forced_in;
    bool operator==(const AnalysisLine&) const = default;

    static void fields(auto& field, auto& self) {
        field("moves", self.moves);
        field("win", self.win, expected_points);
        field("forced_in", self.forced_in);
    }
};

struct Analysis {
    static constexpr std::string_view type = "analysis";
    static constexpr std::string_view about = "The best line comes first. A finished game has none.";
    std::vector<AnalysisLine> lines;
    std::optional<Result> outcome;               ///< How the last move ended the game, if it did.
    std::optional<std::vector<Cell>> forbidden;  ///< In renju, while x is to move.
    bool operator==(const Analysis&) const = default;

    static void fields(auto& field, auto& self) {
        field("lines", self.lines, {.max_items = max_analysis_lines});
        field.optional("outcome", self.outcome);
        field.optional("forbidden", self.forbidden);
    }
};

struct ReviewedMove {
    static constexpr std::string_view type = "reviewedMove";
    Ply ply;
    Cell at;
    double win = 0;  ///< The expected points of x after this move.
    Cell best;
    std::vector<Cell> line;  ///< It starts with `best`, in place of `at`.
    std::optional<MoveVerdict> verdict;
    std::optional<int> forced_in;  ///< That of `line`, as in an analysis.
    bool operator==(const ReviewedMove&) const = default;

    static void fields(auto& field, auto& self) {
        field("ply", self.ply, {.min = 1});
        field("at", self.at);
        field("win", self.win, expected_points);
        field("best", self.best);
        field("line", self.line);
        field("verdict", self.verdict);
        field("forced_in", self.forced_in);
    }
};

struct Review {
    static constexpr std::string_view type = "review";
    static constexpr std::string_view about =
        "The moves judged so far, in order. The field review is the same in every message about one review.";
    std::string review;
    std::optional<GameId> game;
    bool done = false;
    Ply plies;  ///< How many moves it has when it is done.
    std::vector<ReviewedMove> moves;
    bool operator==(const Review&) const = default;

    static void fields(auto& field, auto& self) {
        field("review", self.review);
        field("game", self.game);
        field("done", self.done);
        field("plies", self.plies, not_negative);
        field("moves", self.moves);
    }
};

struct RecordResult {
    static constexpr std::string_view type = "recordResult";
    std::optional<Side> winner;
    std::optional<Reason> reason;  ///< There is none if the record does not say.
    bool operator==(const RecordResult&) const = default;

    static void fields(auto& field, auto& self) {
        field("winner", self.winner);
        field("reason", self.reason);
    }
};

struct Record {
    static constexpr std::string_view type = "record";
    static constexpr std::string_view about = "The body of the reply to POST /records. An unknown name is empty.";
    Rules rules;
    OpeningRule opening_rule = OpeningRule::None;
    std::vector<Cell> moves;
    BySide<std::string> names;
    std::optional<RecordResult> result;
    std::optional<Cell> foul;           ///< In renju, a move after `moves` by which x lost.
    std::vector<std::string> warnings;  ///< Each is a sentence on something that was left out or assumed.
    bool operator==(const Record&) const = default;

    static void fields(auto& field, auto& self) {
        rules_fields(field, self.rules);
        field("opening_rule", self.opening_rule, told_opening_rule);
        field("moves", self.moves);
        field("names", self.names);
        field("result", self.result);
        field.optional("foul", self.foul);
        field("warnings", self.warnings);
    }
};

}  // namespace message

using ReviewsRequest = std::variant<request::Analyse, request::Review>;
using ReviewsMessage = std::variant<message::Analysis, message::Review, message::Record>;

}  // namespace inarow
