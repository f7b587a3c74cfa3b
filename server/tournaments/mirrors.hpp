// This server's copies of the tournaments that are being looked at. A copy catches up by reading only what has changed.
// They belong to the reader's thread, so neither standings nor pairing ever delay a move.
#pragma once

#include <map>
#include <memory>

#include "server/platform/db/store.hpp"
#include "server/tournaments/snapshot.hpp"

namespace inarow::tournaments {

/// Each call gives all that has been committed, or null if there is no such tournament. A plain pointer is good until
/// the next call.
class Mirrors {
public:
    explicit Mirrors(const Store& store) : store_(store) {}

    const Contest* contest(Sql& sql, TournamentId id, Instant now);
    std::shared_ptr<const Snapshot> snapshot(Sql& sql, TournamentId id, Instant now);

    struct Whole {
        std::shared_ptr<const Snapshot> snapshot;
        std::shared_ptr<const std::string> pairings;  ///< All of them, encoded.
    };
    std::optional<Whole> whole(Sql& sql, TournamentId id, Instant now);

private:
    struct Mirror {
        Contest contest;
        Instant used_at;
        Whole encoded;
        Instant encoded_at;
    };

    Mirror* refresh(Sql& sql, TournamentId id, Instant now);
    void make_room(Instant now);

    const Store& store_;
    Era era_{};
    std::map<TournamentId, Mirror> mirrors_;
};

}  // namespace inarow::tournaments
