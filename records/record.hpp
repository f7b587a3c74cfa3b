// A game as a file holds it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/messages.hpp"

namespace inarow {

/// How a game ended.
struct Conclusion {
    std::optional<Side> winner;    ///< None: drawn, or aborted.
    std::optional<Reason> reason;  ///< None: the file does not say.

    bool operator==(const Conclusion&) const = default;
};

/// The rules are free of problems, and every move is legal in its turn, x first.
struct Record {
    Rules rules;
    BySide<std::string> names;  ///< Empty if unknown.
    std::vector<Cell> moves;
    /// The board's outcome, else what the file states. None: unfinished.
    std::optional<Conclusion> ending;
    /// In renju, a move after `moves` that x was not allowed to make, and lost by.
    std::optional<Cell> foul;
    /// A remark on the whole game, which SGF holds in `GC`.
    std::string comment;
    /// The days of play as SGF's `DT` has them, such as "2026-03-01,2026-03-02". It is empty if unknown, as in psq.
    std::string dates;
    /// Under an opening rule, `names` and `ending` go by the colours that the players held in the end.
    OpeningRule opening_rule = OpeningRule::None;
    /// What the reader left out or was unsure of: a few printable sentences, in English. They are never written.
    std::vector<std::string> warnings;

    bool operator==(const Record&) const = default;
};

Record record_of(const message::Game& game);

/// Returns a `comment` that gives the cause of a forfeit: "White loses: crashed". With no loser it is "Both lose: ...",
/// for a game that was aborted because neither could play.
std::string forfeit_comment(std::optional<Side> loser, std::string_view cause);
/// The cause in such a comment, if the comment agrees with the ending.
std::optional<std::string_view> forfeit_cause(const Record& record);

/// The board after all of `moves`.
Position final_position(const Record& record);

/// "x wins", "o wins", "Draw" or "Unfinished". An aborted game counts as unfinished.
std::string_view verdict(const Record& record);

/// Both read back with the same rules, moves and verdict.
std::string to_sgf(const Record& record);
std::string to_psq(const Record& record);

}  // namespace inarow
