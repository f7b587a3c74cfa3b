// Players, the lobby and the games, the same on either backend. Calls are made inside a transaction.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "protocol/messages.hpp"
#include "server/session/lobby.hpp"
#include "server/store/backend.hpp"

namespace inarow {

inline constexpr int games_per_listing = 50;

struct StoreOptions {
    std::optional<std::uint64_t> seed;
    std::optional<Millis> keep_finished;
    std::function<std::chrono::system_clock::time_point()> wall_clock = std::chrono::system_clock::now;
};

struct SignedIn {
    struct Game {
        GameId id{};
        bool interrupted = false;  ///< A server that held it has just died or stopped.
    };

    Visitor visitor;
    std::vector<Game> unfinished;
};

struct LoadedGame {
    std::vector<StampedEvent> events;
    Links whereabouts;  ///< Only if the game is finished.
    bool interrupted = false;
    bool damaged = false;
};

/// The game's Begun notice has been sent.
struct Seated {};

using Seating = std::variant<message::Error, Wait, Seated>;

class Database {
public:
    Database(std::unique_ptr<Backend> backend, StoreOptions options);

    Backend& backend() { return *backend_; }
    /// What the transaction has for this server, to be told once it commits.
    std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }

    // database_players.cpp
    SignedIn sign_up(const Visitor& visitor, std::string_view token_hash);
    std::optional<SignedIn> sign_in(std::string_view token_hash, const std::optional<std::string>& name,
                                    ConnectionId connection);
    void sign_out(PlayerId player, const Link& link);

    // database_lobby.cpp
    Seating seat(const Ask& ask);
    Seating seat_with_bot(const Visitor& visitor, Side side, const Settings& settings, const Player& bot);
    Seating open_table(const Visitor& host, const Settings& settings, const BySide<Place>& seats);
    /// False if the wait had ended already; a notice says how.
    bool cancel_wait(PlayerId player, const Link& link);
    /// Does nothing if the wait has ended.
    void send_in_bot(const Visitor& visitor, const Settings& settings, const Player& bot);

    // database_games.cpp
    void append(std::span<Append* const> appends);
    /// Loading an unfinished game from its start also asks to hear when its log grows, until release().
    LoadedGame load(GameId game, LogPosition from);
    void release(GameId game);
    /// These two give `games`, or an error.
    Message public_games();
    Message history(PlayerId player, std::optional<GameId> before);

    // database.cpp
    void send(ServerId server, Mail mail);
    void collect_mail();
    /// Takes over what dead servers left: on SQLite, every unfinished game of the last run.
    void inherit();
    /// Finds the growth that no hint reported.
    void poll_logs();
    /// Deletes a batch of what has expired. True if there may be more.
    bool prune();

private:
    void lock_lobby();
    /// Microseconds since 1970, never twice the same, so that they order games.
    std::int64_t next_moment();

    std::optional<Link> whereabouts_of(PlayerId player);
    void record_presence(const Visitor& visitor);
    std::optional<message::Error> admit(const Visitor& visitor);

    std::vector<Wait> waits_at(const Place& place);
    void record_wait(const Wait& wait);
    void end_waits(const SqlRows& deleted);

    void create_game(NewGame game, const std::optional<Link>& referee = {});
    std::vector<StampedEvent> read_events(GameId game, LogPosition from);
    Message summaries(const SqlRows& ids);

    std::unique_ptr<Backend> backend_;
    Sql& sql_;
    Cluster* cluster_;
    StoreOptions options_;
    std::vector<Notice> notices_;
    std::int64_t last_moment_ = 0;
    std::uint64_t games_created_ = 0;
};

}  // namespace inarow
