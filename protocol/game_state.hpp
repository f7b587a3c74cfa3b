// The state of a game as the server tells it: whole, after a move, and in a listing.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "protocol/players.hpp"
#include "protocol/terms.hpp"

namespace inarow {

/// Stored games hold these numbers, so add at the end only.
enum class Reason : std::uint8_t { Line, Full, Resign, Timeout, Abandoned, Agreed, Aborted };
template <>
inline constexpr auto codec::words_of<Reason> =
    vocabulary("reason", "line", "full", "resign", "timeout", "abandoned", "agreed", "aborted");

/// A client reads a newer server's reason as the released one that keeps the winner.
constexpr codec::Spec reason_spec(std::optional<Side> winner) {
    return codec::unknown_as(winner ? Reason::Abandoned : Reason::Aborted);
}

struct Result {
    static constexpr std::string_view type = "result";
    std::optional<Side> winner;
    Reason reason = Reason::Aborted;
    std::vector<Cell> line;
    std::optional<BySide<int>> rating_change;
    bool operator==(const Result&) const = default;

    static void fields(auto& field, auto& self) {
        field("winner", self.winner);
        field("reason", self.reason, reason_spec(self.winner));
        field.optional("line", self.line);
        field.optional("rating_change", self.rating_change);
    }
};

namespace message {

struct Player {
    static constexpr std::string_view type = "player";
    PlayerId id{};
    std::string name;
    std::optional<Level> bot;
    bool online = true;
    std::optional<Millis> forfeit_in;  ///< Only `game` has it, while the player is away from an unfinished one.
    std::optional<std::string> handle;
    std::optional<int> rating;  ///< In a rated game, the rating at its start.
    bool operator==(const Player&) const = default;

    static void fields(auto& field, auto& self) {
        Person::fields(field, self);
        field("online", self.online);
        field.optional("forfeit_in_ms", self.forfeit_in, not_negative);
        field.optional("rating", self.rating);
    }
};

/// It is sent as one string for each row.
struct Board {
    int cols = 0;
    std::string cells;  ///< As Position::cells().
    bool operator==(const Board&) const = default;

    [[nodiscard]] int rows() const { return cols > 0 ? static_cast<int>(cells.size()) / cols : 0; }
    [[nodiscard]] bool holds(std::span<const Cell> some) const {
        return std::ranges::all_of(
            some, [&](Cell cell) { return cell.row >= 0 && cell.row < rows() && cell.col >= 0 && cell.col < cols; });
    }
};

struct Clock {
    static constexpr std::string_view type = "clock";
    BySide<Millis> left;
    TimeControl control;
    bool operator==(const Clock&) const = default;

    static void fields(auto& field, auto& self) {
        field("x_ms", self.left.x, not_negative);
        field("o_ms", self.left.o, not_negative);
        field("initial_ms", self.control.initial, not_negative);
        field("increment_ms", self.control.increment, not_negative);
    }
};

/// What the one to act may do while an opening rule is in force. All of it is empty afterwards.
struct OpeningStep {
    std::optional<Side> stone;                          ///< The colour of the next stone.
    std::optional<std::vector<Cell>> allowed;           ///< Where it may go, if not everywhere.
    std::optional<std::vector<OpeningOption>> options;  ///< It is an empty list when only a move is open.
    bool operator==(const OpeningStep&) const = default;

    static void fields(auto& field, auto& self) {
        field.optional("stone", self.stone);
        field.optional("allowed", self.allowed);
        field.optional("options", self.options);
    }
};

/// Clients index their boards with the cells of `game` and `moved`, so a message with one outside is not decoded.
void check_cells(const auto& field, const auto& state, std::span<const Cell> moves) {
    const Board& board = state.board;
    if (!board.holds(moves) || (state.forbidden && !board.holds(*state.forbidden)) ||
        (state.step.allowed && !board.holds(*state.step.allowed)) ||
        (state.result && !board.holds(state.result->line))) {
        field.refuse("board", "does not hold every cell");
    }
}

struct Game {
    static constexpr std::string_view type = "game";
    static constexpr std::string_view about =
        "The whole state of a game. Move when turn is equal to you and is not null.";
    GameId game{};
    Rules rules;
    BySide<Player> players;
    std::optional<Side> you;
    std::vector<Cell> moves;
    Board board;
    std::optional<Side> turn;
    std::optional<Result> result;
    std::optional<Clock> clock;
    std::optional<std::vector<Cell>> forbidden;
    std::optional<WallTime> started_at;
    std::optional<WallTime> finished_at;
    bool rated = false;
    /// While the turn is off the clock, the time until the one to act forfeits it.
    std::optional<Millis> turn_limit;
    std::optional<GameId> rematch;  ///< The game that followed this one.
    OpeningRule opening_rule = OpeningRule::None;
    OpeningStep step;
    std::optional<TournamentId> tournament;
    bool operator==(const Game&) const = default;

    static void fields(auto& field, auto& self) {
        field("game", self.game);
        rules_fields(field, self.rules);
        field("players", self.players);
        field("you", self.you);
        field("moves", self.moves);
        field("board", self.board);
        field("turn", self.turn);
        field("result", self.result);
        field("clock", self.clock);
        field.optional("forbidden", self.forbidden);
        field("started_at", self.started_at);
        field("finished_at", self.finished_at);
        field.defaulted("rated", self.rated);
        field.defaulted("opening_rule", self.opening_rule, told_opening_rule);
        field("tournament", self.tournament);
        field.optional("turn_limit_ms", self.turn_limit, not_negative);
        field.optional("rematch", self.rematch);
        OpeningStep::fields(field, self.step);
        if constexpr (codec::reads<decltype(field)>) {
            if (self.board.cols != self.rules.cols || self.board.rows() != self.rules.rows) {
                field.refuse("board", "is not of the game's size");
            }
            check_cells(field, self, self.moves);
        }
    }
};

struct Moved {
    static constexpr std::string_view type = "moved";
    static constexpr std::string_view about =
        "A move, and the board after it. Move when turn is equal to you and is not null.";
    GameId game{};
    Ply ply;
    Side side{};
    Cell at;
    std::optional<Side> you;
    Board board;
    std::optional<Side> turn;
    std::optional<Result> result;
    std::optional<Clock> clock;
    std::optional<std::vector<Cell>> forbidden;
    std::optional<Millis> turn_limit;
    OpeningStep step;
    std::optional<BySide<Player>> players;  ///< Only if this move changed their colours.
    bool operator==(const Moved&) const = default;

    static void fields(auto& field, auto& self) {
        field("game", self.game);
        field("ply", self.ply, {.min = 1});
        field("side", self.side);
        field("at", self.at);
        field("you", self.you);
        field("board", self.board);
        field("turn", self.turn);
        field("result", self.result);
        field.optional("clock", self.clock);
        field.optional("forbidden", self.forbidden);
        field.optional("turn_limit_ms", self.turn_limit, not_negative);
        OpeningStep::fields(field, self.step);
        field.optional("players", self.players);
        if constexpr (codec::reads<decltype(field)>) check_cells(field, self, {&self.at, 1});
    }
};

struct Summary {
    static constexpr std::string_view type = "summary";
    GameId game{};
    Rules rules;
    BySide<Player> players;
    Ply ply;
    std::optional<Side> winner;
    std::optional<Reason> reason;
    std::optional<WallTime> started_at;
    std::optional<WallTime> finished_at;
    bool rated = false;
    OpeningRule opening_rule = OpeningRule::None;
    std::optional<TournamentId> tournament;
    bool operator==(const Summary&) const = default;

    static void fields(auto& field, auto& self) {
        field("game", self.game);
        rules_fields(field, self.rules);
        field("players", self.players);
        field("ply", self.ply, not_negative);
        field("winner", self.winner);
        field("reason", self.reason, reason_spec(self.winner));
        field("started_at", self.started_at);
        field("finished_at", self.finished_at);
        field.defaulted("rated", self.rated);
        field.defaulted("opening_rule", self.opening_rule, told_opening_rule);
        field("tournament", self.tournament);
    }
};

}  // namespace message
}  // namespace inarow
