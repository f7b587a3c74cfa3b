// What a file says, before it is checked against the rules.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/read.hpp"

namespace inarow::records {

struct Stone {
    int line = 0;
    Cell at;
    std::optional<Side> side;  ///< None: whoever is to move.
    bool setup = false;        ///< Placed with its neighbours in the list, in no particular order.
    bool after_pass = false;
};

struct Draft {
    RulesHint rules;
    int rules_line = 0;
    /// What is played where this format comes from, for when neither the file nor the hint says.
    Variant usual_variant = Variant::Freestyle;
    bool rows_from_bottom = false;
    OpeningRule opening_rule = OpeningRule::None;
    BySide<std::string> names;
    std::string dates;
    std::string comment;
    std::vector<Stone> stones;
    std::optional<Conclusion> stated_result;
    /// The file says that somebody won, but not in terms of colour. Short of a line, the side to move has lost.
    bool has_winner = false;
    /// How that side lost, if the file says.
    std::optional<Reason> forfeit_reason;
    std::string_view forfeit_cause;
    /// Another game follows this one in the file.
    bool more_games = false;
    /// The last turn was a pass.
    bool passed = false;
    std::vector<std::string> warnings;

    /// Refuses more stones than any board holds.
    void add(Stone stone);
    void pass();
    /// Repeats, and all but the first few, are dropped.
    void warn(std::string_view sentence);
    /// Takes the result from text such as "B+R" or "Black wins", and warns if it is not understood.
    void read_result(std::string_view text);
    /// Takes the variant, `k` and the opening rule from a name such as "Standard1", "freestyle k=4" or "Gomoku Swap2".
    void read_rules_name(std::string_view folded);
};

/// The name of the rules that `Draft::read_rules_name` reads.
std::string rules_name(const Rules& rules, OpeningRule opening_rule = OpeningRule::None);

/// Plays the stones, or throws for the first that cannot be played.
Record replay(Draft draft, const Rules& rules);

/// Takes a file's games one at a time, and returns whether it wants another.
using GameSink = std::function<bool(Draft)>;

/// The refusal of a file in any format that is not read.
RecordError unknown_format();

bool starts_sgf_game(std::string_view text);
bool starts_playok_game(std::string_view folded);

// Each parser takes the result of decode_saved.

/// `start` is where the first game's parenthesis stands.
void parse_sgf(std::string_view text, std::size_t start, const GameSink& sink);
/// Some line must hold the header's first word.
void parse_psq(std::string_view text, const GameSink& sink);
/// Some line must pass `starts_playok_game`.
void parse_playok(std::string_view text, const GameSink& sink);
/// Returns the first game.
Draft parse_cell_list(std::string_view text);
std::vector<Opening> parse_opening_lines(std::string_view text, const Rules& rules);

/// Replays the draft of an opening, which must leave a game to play.
Opening opening_of(Draft draft, const Rules& rules);

}  // namespace inarow::records
