// The stored games, as jobs in the store create, read and finish them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/games/logs.hpp"
#include "server/games/mail.hpp"
#include "server/games/summary.hpp"

namespace inarow::games {

/// It guards the deletion of finished games, and what is kept beside them.
LockKey archive_lock();
void lock_players(Transaction& transaction, const BySeat<Participant>& players);

struct GameSpec {
    event::Started start;  ///< Its seed is filled in on creation.
    /// These connections have asked for the game: see Sessions::on_requested_start.
    std::vector<Link> requesters;
    /// It watches from the start.
    std::optional<Link> referee;
};

struct LoadedGame {
    enum class Status : std::uint8_t { Found, Missing, Damaged };

    Status status = Status::Found;
    std::vector<StampedEvent> events;
    BySeat<players::Presence> presence;
    std::optional<BySeat<int>> rating_change;
    bool is_finished = false;
    bool has_rematch_offer = false;
    bool has_lost_holder = false;
};

class Repository {
public:
    /// With a seed, the bots' random choices repeat from run to run. `loops` counts the server's network threads.
    Repository(std::unique_ptr<Logs> logs, std::optional<std::uint64_t> seed, std::size_t loops = 1)
        : logs_(std::move(logs)), seed_(seed), loops_(loops) {}

    // Other features add to these. They run in the transaction that creates a game, or that stores its result.
    // The result of a game that is neither rated nor a tournament's is in the express lane, where no lock may be taken.
    Hook<Transaction&, GameId, event::Started&> on_starting;
    Hook<Transaction&, Summary&> on_finished;

    /// The players are told after the commit.
    GameId create(Transaction& transaction, GameSpec spec, std::optional<GameId> id = {});
    /// Reads the events from `from` on. Reading an unfinished game from its start makes this server hold it.
    LoadedGame load(Transaction& transaction, GameId game, LogPosition from);
    static void revise(const Summary& summary, Transaction& transaction);
    void finish(Transaction& transaction, Summary& summary);

    /// Sends a player's new presence to the servers that hold their unfinished games.
    static void spread_presence(Transaction& transaction, const players::Presence& presence, players::Change change);

    Logs& logs() { return *logs_; }

private:
    LoadedGame load_or_throw(Transaction& transaction, GameId game, LogPosition from);

    std::unique_ptr<Logs> logs_;
    std::optional<std::uint64_t> seed_;
    std::size_t loops_;
    std::uint64_t games_created_ = 0;
};

/// Logs and counts it. Any thread may call this.
void report_damaged_game(GameId game, const std::exception& damage);

}  // namespace inarow::games
