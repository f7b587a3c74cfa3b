// What a tournament needs next, worked out from its records. This is where rounds are paired.
#pragma once

#include "server/tournaments/model.hpp"

namespace inarow::tournaments {

struct Situation {
    WallTime now;
    /// For so long after its break, a Swiss with too few players waits for the absent to enter again.
    Millis wait_for_absent{};
    /// Those of a ladder who are connected, and whether each is in some game.
    std::map<PlayerId, bool> is_busy;
};

struct Agenda {
    struct Ending {
        GameId game{};
        std::optional<PlayerId> loser;  ///< Without one it is aborted.
    };

    Version version{};
    std::vector<Ending> games_to_end;
    std::vector<std::int64_t> pairings_to_start;
    /// These are a new draw if `round` is the next, or else what is left of the present one.
    std::vector<BySeat<PlayerId>> boards;
    int round = 0;
    bool must_finish = false;
    std::optional<WallTime> look_again_at;
};

/// The games in play that a removal or the finish has cut off.
std::vector<Agenda::Ending> games_to_end(const Contest& contest);
Agenda agenda_of(const Contest& contest, const Situation& situation);

}  // namespace inarow::tournaments
