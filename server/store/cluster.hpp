// This server's standing among those that share a PostgreSQL database: who is alive, who holds which game,
// and what they send each other. All of it is rows; NOTIFY only makes it prompt.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/store/backend.hpp"

namespace inarow {

class Cluster {
public:
    static constexpr std::chrono::milliseconds beat_interval{500};
    /// A server that has been silent for so long is dead.
    static constexpr std::chrono::milliseconds lapse{4000};

    /// Joins as a new server.
    explicit Cluster(Sql& sql);

    [[nodiscard]] ServerId here() const { return here_; }

    /// The first step of every transaction: the heartbeat, and the mark by which a lost commit is settled.
    /// Throws Dismissed, so a server that was taken for dead stores nothing more.
    void mark_transaction();
    bool is_mark_stored();
    void note_reconnection() { reconnected_at_ = std::chrono::steady_clock::now(); }
    /// Hands this server's games to the others without their waiting for its heartbeat to lapse.
    void retire() noexcept;

    /// Held until the transaction ends.
    void lock_lobby();

    /// Quicker than death and not final: false as soon as a server's database connection has closed.
    bool is_reachable(ServerId server);
    /// Declares the silent dead, and gives the dead who have left something behind.
    std::vector<ServerId> find_dead();
    Roster roster();

    void hold(GameId game, ServerId server);
    void release(GameId game);
    bool has_lost_holder(GameId game);
    std::vector<GameId> adopt_from(ServerId dead);
    std::vector<notice::Grew> last_positions();

    void send(ServerId server, const Mail& mail);
    std::vector<Mail> collect_mail();

    void note_stored(const Append& append);
    /// Tells the servers concerned what the last transaction did. It follows the commit, since NOTIFY holds
    /// a lock on the whole database until its own transaction has committed.
    void send_hints() noexcept;

private:
    Sql& sql_;
    ServerId here_;
    std::int64_t transaction_ = 0;
    std::optional<Instant> reconnected_at_;

    // Of the present transaction.
    bool lobby_locked_ = false;
    std::set<ServerId> reachable_;
    std::set<ServerId> mailed_;
    std::map<GameId, std::string> stored_;  ///< The hint for each.
};

}  // namespace inarow
