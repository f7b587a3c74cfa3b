// Organizing, entering and following tournaments.
#pragma once

#include <algorithm>

#include "protocol/players.hpp"
#include "protocol/points.hpp"

namespace inarow {

// Stored tournaments hold the numbers of these three, so add at the end only.

enum class PairingSystem : std::uint8_t { Swiss, RoundRobin, Ladder };
template <>
inline constexpr auto codec::words_of<PairingSystem> = vocabulary("pairingSystem", "swiss", "round_robin", "ladder");

enum class TournamentState : std::uint8_t { Open, Running, Paused, Finished };
template <>
inline constexpr auto codec::words_of<TournamentState> =
    vocabulary("tournamentState", "open", "running", "paused", "finished");

/// One who is `Absent` has missed the start of their last game.
enum class EntrantStatus : std::uint8_t { Playing, Absent, Left, Removed };
template <>
inline constexpr auto codec::words_of<EntrantStatus> =
    vocabulary("entrantStatus", "playing", "absent", "left", "removed");

enum class DirectAction : std::uint8_t { Start, Pause, Resume, Finish, Remove, Correct };
template <>
inline constexpr auto codec::words_of<DirectAction> =
    vocabulary("directAction", "start", "pause", "resume", "finish", "remove", "correct");

inline constexpr int max_entrants = 1000;
inline constexpr int max_round_robin_entrants = 100;
inline constexpr int max_rounds = 30;
inline constexpr int max_games_per_pairing = 10;
inline constexpr Millis usual_break = std::chrono::seconds{30};
inline constexpr Millis longest_break = std::chrono::hours{24};

inline constexpr codec::Spec tournament_name_spec{.min = 1, .max = 80, .clean = clean_name};
inline constexpr codec::Spec two_scores{.min = 0, .max_items = 2};

namespace request {

struct Organize {
    static constexpr std::string_view type = "organize";
    static constexpr std::string_view about = "Set up a tournament. The reply is tournament.";
    std::string name;
    PairingSystem system{};
    Settings settings;
    std::optional<int> rounds;
    int games = 1;  ///< For each pairing.
    std::vector<Level> bots;
    bool is_public = false;
    std::optional<std::vector<std::string>> entrants;  ///< The only handles that may enter.
    std::optional<WallTime> starts_at;
    std::optional<Millis> break_time;  ///< If it is empty, the system's default holds.
    bool operator==(const Organize&) const = default;

    static void fields(auto& field, auto& self) {
        field("name", self.name, tournament_name_spec);
        field("system", self.system);
        Settings::fields(field, self.settings);
        field.optional("rounds", self.rounds, {.min = 1, .max = max_rounds});
        field.defaulted("games", self.games, {.min = 1, .max = max_games_per_pairing});
        field.optional("bots", self.bots, {.max_items = codec::words_of<Level>.words.size()});
        field.optional("public", self.is_public);
        field.optional("entrants", self.entrants,
                       {.max_items = max_entrants, .pattern = handle_spec.pattern, .clean = clean_handle});
        field.optional("starts_at", self.starts_at);
        field.optional("break_ms", self.break_time, {.min = 0, .max = longest_break.count()});
        if constexpr (codec::reads<decltype(field)>) self.check(field);
    }

    void check(const auto& field) const {
        if (!settings.clock) field.refuse("clock", "is needed in a tournament");
        if (system == PairingSystem::Swiss && !rounds) field.refuse("rounds", "is needed in a Swiss");
        if (system != PairingSystem::Swiss && rounds) field.refuse("rounds", "goes only with the system swiss");
        if (settings.rated && !bots.empty()) field.refuse("bots", "cannot take part in a rated tournament");
        const auto is_repeated = [&](Level level) { return std::ranges::count(bots, level) > 1; };
        if (std::ranges::any_of(bots, is_repeated)) field.refuse("bots", "names a level more than once");
    }
};

struct Enter {
    static constexpr std::string_view type = "enter";
    static constexpr std::string_view about = "Take part in a tournament, or come back to it. The reply is tournament.";
    TournamentId tournament{};
    bool operator==(const Enter&) const = default;

    static void fields(auto& field, auto& self) { field("tournament", self.tournament); }
};

struct Leave {
    static constexpr std::string_view type = "leave";
    static constexpr std::string_view about = "Take no further part in a tournament. The reply is tournament.";
    TournamentId tournament{};
    bool operator==(const Leave&) const = default;

    static void fields(auto& field, auto& self) { field("tournament", self.tournament); }
};

struct Tournament {
    static constexpr std::string_view type = "tournament";
    static constexpr std::string_view about = "Look at a tournament. The reply is tournament.";
    TournamentId tournament{};
    std::optional<bool> follow;  ///< If it is empty, the connection goes on as before.
    bool operator==(const Tournament&) const = default;

    static void fields(auto& field, auto& self) {
        field("tournament", self.tournament);
        field.optional("follow", self.follow);
    }
};

struct Direct {
    static constexpr std::string_view type = "direct";
    static constexpr std::string_view about = "Run a tournament that you organize. The reply is tournament.";
    TournamentId tournament{};
    DirectAction action{};
    std::optional<PlayerId> player;  ///< Whom to remove.
    std::optional<GameId> game;      ///< What to correct.
    std::vector<Points> points;      ///< The corrected points of the pairing's `first` and `second`.
    bool operator==(const Direct&) const = default;

    static void fields(auto& field, auto& self) {
        field("tournament", self.tournament);
        field("action", self.action);
        field.optional("player", self.player);
        field.optional("game", self.game);
        field.optional("points", self.points, two_scores);
        if constexpr (codec::reads<decltype(field)>) self.check(field);
    }

    void check(const auto& field) const {
        const auto goes_with = [&](std::string_view name, DirectAction owner, const std::string& word) {
            if (field.has(name) == (action == owner)) return;
            field.refuse(name, (field.has(name) ? "goes only with the action " : "is needed for the action ") + word);
        };
        goes_with("player", DirectAction::Remove, "remove");
        goes_with("game", DirectAction::Correct, "correct");
        goes_with("points", DirectAction::Correct, "correct");
        const auto are = [&](Points first, Points second) { return points == std::vector{first, second}; };
        if (action == DirectAction::Correct && !are(one_point, no_points) && !are(no_points, one_point) &&
            !are(half_point, half_point) && !are(no_points, no_points)) {
            field.refuse("points", "must be [1, 0], [0, 1], [0.5, 0.5] or [0, 0]");
        }
    }
};

}  // namespace request

namespace message {

struct Standing {
    static constexpr std::string_view type = "standing";
    int rank = 0;
    Person player;
    EntrantStatus status{};
    Points score;
    int wins = 0;
    int draws = 0;
    int losses = 0;
    Points buchholz;
    Points berger;
    std::optional<int> rating;  ///< Only a ladder has these two.
    std::optional<int> deviation;
    bool operator==(const Standing&) const = default;

    static void fields(auto& field, auto& self) {
        field("rank", self.rank, {.min = 1});
        field("player", self.player);
        field("status", self.status, codec::unknown_as(EntrantStatus::Left));
        field("score", self.score, not_negative);
        field("wins", self.wins, not_negative);
        field("draws", self.draws, not_negative);
        field("losses", self.losses, not_negative);
        field("buchholz", self.buchholz, not_negative);
        field("berger", self.berger, not_negative);
        field.optional("rating", self.rating);
        field.optional("deviation", self.deviation, not_negative);
    }
};

/// One game, or a bye.
struct Pairing {
    static constexpr std::string_view type = "pairing";
    int round = 0;
    PlayerId first{};                           ///< Starts as x.
    std::optional<PlayerId> second;             ///< Empty for a bye.
    std::optional<GameId> game;                 ///< Empty for a bye, and for a game that was lost without being begun.
    std::optional<std::vector<Points>> points;  ///< Of `first` and `second`. Empty while the game is in play.
    bool operator==(const Pairing&) const = default;

    static void fields(auto& field, auto& self) {
        field("round", self.round, {.min = 1});
        field("first", self.first);
        field("second", self.second);
        field("game", self.game);
        field("points", self.points, two_scores);
    }
};

/// All of a tournament but its tables.
struct TournamentSummary {
    static constexpr std::string_view type = "tournamentSummary";
    TournamentId tournament{};
    std::string name;
    PairingSystem system{};
    TournamentState state{};
    std::optional<std::string> link;
    Person organizer;
    Settings settings;
    int round = 0;              ///< Zero until the first is paired.
    std::optional<int> rounds;  ///< A ladder has no last round.
    int games = 1;
    bool is_public = false;
    int entered = 0;  ///< The length of the whole standings.
    Millis break_time{};
    WallTime created_at;
    std::optional<WallTime> starts_at;
    std::optional<WallTime> next_round_at;  ///< Only during a break.
    bool operator==(const TournamentSummary&) const = default;

    static void fields(auto& field, auto& self) {
        field("tournament", self.tournament);
        field("name", self.name, tournament_name_spec);
        field("system", self.system);
        field("state", self.state, codec::unknown_as(TournamentState::Paused));
        field("link", self.link);
        field("organizer", self.organizer);
        Settings::all_fields(field, self.settings);
        field("round", self.round, not_negative);
        field("rounds", self.rounds, not_negative);
        field("games", self.games, {.min = 1});
        field("public", self.is_public);
        field("entered", self.entered, not_negative);
        field("break_ms", self.break_time, not_negative);
        field("created_at", self.created_at);
        field("starts_at", self.starts_at);
        field("next_round_at", self.next_round_at);
    }
};

struct Tournament {
    static constexpr std::string_view type = "tournament";
    static constexpr std::string_view about =
        "Over the WebSocket the two lists have the top 20 and your own, and only the present round's pairings. GET "
        "/tournaments/ID has them whole.";
    TournamentSummary summary;
    std::vector<Standing> standings;  ///< The best comes first.
    std::vector<Pairing> pairings;
    bool operator==(const Tournament&) const = default;

    static void fields(auto& field, auto& self) {
        TournamentSummary::fields(field, self.summary);
        field("standings", self.standings);
        field("pairings", self.pairings);
    }
};

struct Tournaments {
    static constexpr std::string_view type = "tournaments";
    static constexpr std::string_view about = "The body of GET /tournaments.";
    std::vector<TournamentSummary> tournaments;
    bool operator==(const Tournaments&) const = default;

    static void fields(auto& field, auto& self) { field("tournaments", self.tournaments); }
};

}  // namespace message

using TournamentsRequest =
    std::variant<request::Organize, request::Enter, request::Leave, request::Tournament, request::Direct>;
using TournamentsMessage = std::variant<message::Tournament, message::Tournaments>;

}  // namespace inarow
