// One change to one tournament, within a job in the store. Its cost does not depend on the tournament's size.
#pragma once

#include "server/platform/jobs/jobs.hpp"
#include "server/tournaments/tables.hpp"

namespace inarow::tournaments {

/// Why a request changes nothing.
using Objection = std::optional<message::Error>;

message::Error no_such_tournament();

class Edit {
public:
    /// Takes the tournament's lock. Gives none if there is no such tournament.
    static std::optional<Edit> open(Transaction& transaction, jobs::Queue& director, TournamentId id);
    Edit(Transaction& transaction, jobs::Queue& director, Tournament tournament);

    Transaction& transaction;
    Tournament tournament;

    [[nodiscard]] Sql& sql() const { return transaction.sql(); }
    [[nodiscard]] WallTime now() const { return transaction.now(); }

    /// Throws Damaged if they are no entrant.
    [[nodiscard]] Entrant entrant(PlayerId player) const;
    void store(const Entrant& entrant) const { write_entrant(sql(), tournament, entrant); }

    void start();
    /// The director then aborts the games in play.
    void finish();
    /// Has the director look at the tournament by that time.
    void wake_director(WallTime at);

    /// Ends a round whose last result is in, and stores the tournament. Every change ends with this.
    void save();

private:
    jobs::Queue& director_;
};

}  // namespace inarow::tournaments
