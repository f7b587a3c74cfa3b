#include "server/games/rematch_offers.hpp"

#include "protocol/codec.hpp"
#include "server/games/mail.hpp"

namespace inarow::games {
namespace {

/// Gives false if the player is not connected.
bool tell(Transaction& transaction, PlayerId player, const RematchOffer& offer, OfferState state) {
    const std::string text = encode_message(message::Offer{offer.game, OfferKind::Rematch, offer.side, state});
    const players::Presence presence = players::read_presence(transaction, player);
    for (const Link& link : presence.links) {
        transaction.send(link.server, Letter{offer.game, offer.log_length, link.connection, text});
    }
    return presence.is_online();
}

void remove(Transaction& transaction, const RematchOffer& offer) {
    transaction.lock({players::lock_of(offer.offerer), players::lock_of(offer.receiver)});
    delete_rematch_offer(transaction, offer.game);
}

void withdraw(Transaction& transaction, const RematchOffer& offer) {
    remove(transaction, offer);
    for (const PlayerId player : {offer.offerer, offer.receiver})
        tell(transaction, player, offer, OfferState::Withdrawn);
}

}  // namespace

void open_rematch_offer(Transaction& transaction, const RematchOffer& offer) {
    remove(transaction, offer);
    transaction.run(
        "INSERT INTO rematch_offers (game, log_length, offerer, receiver, side) VALUES ($1, $2, $3, $4, $5)",
        {offer.game, offer.log_length, offer.offerer, offer.receiver, offer.side});
    // Either may have left since the offer was decided.
    const bool was_heard = tell(transaction, offer.receiver, offer, OfferState::Open);
    if (!was_heard || !players::read_presence(transaction, offer.offerer).is_online()) withdraw(transaction, offer);
}

void decline_rematch_offer(Transaction& transaction, const RematchOffer& offer) {
    remove(transaction, offer);
    tell(transaction, offer.offerer, offer, OfferState::Declined);
}

void delete_rematch_offer(Transaction& transaction, GameId game) {
    transaction.run("DELETE FROM rematch_offers WHERE game = $1", {game});
}

void withdraw_rematch_offers(Transaction& transaction, PlayerId player) {
    for (const SqlRow& row : transaction.run(
             "SELECT game, log_length, offerer, receiver, side FROM rematch_offers WHERE offerer = $1 OR receiver = $1",
             {player})) {
        withdraw(transaction, {row[0].as<GameId>(), row[1].as<LogPosition>(), row[2].as<PlayerId>(),
                               row[3].as<PlayerId>(), row[4].as<Side>()});
    }
}

bool has_rematch_offer(Transaction& transaction, GameId game) {
    return !transaction.run("SELECT 1 FROM rematch_offers WHERE game = $1", {game}).empty();
}

}  // namespace inarow::games
