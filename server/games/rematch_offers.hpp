// No server follows a finished game, so an open rematch offer is also a row, which ends when either player leaves.
// These functions send the `offer` messages themselves.
#pragma once

#include "server/games/events.hpp"
#include "server/platform/db/transaction.hpp"

namespace inarow::games {

struct RematchOffer {
    GameId game{};
    LogPosition log_length{};
    PlayerId offerer{};
    PlayerId receiver{};
    Side side{};  ///< The offerer's.
};

void open_rematch_offer(Transaction& transaction, const RematchOffer& offer);
void decline_rematch_offer(Transaction& transaction, const RematchOffer& offer);
/// Ends it without a message, as when the new game's start says all. The caller holds both players' locks.
void delete_rematch_offer(Transaction& transaction, GameId game);
/// Ends those that the player has made or received.
void withdraw_rematch_offers(Transaction& transaction, PlayerId player);
bool has_rematch_offer(Transaction& transaction, GameId game);

}  // namespace inarow::games
