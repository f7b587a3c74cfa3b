#include <algorithm>

#include <fmt/format.h>

#include "server/service/client.hpp"

namespace inarow {
namespace {

bool has(const std::vector<GameId>& games, GameId game) {
    return std::ranges::find(games, game) != games.end();
}

void include(std::vector<GameId>& games, GameId game) {
    if (!has(games, game)) games.push_back(game);
}

}  // namespace

void Client::handle(const request::Move& move) {
    order(move.game, command::Move{move.at, move.ply});
}

void Client::handle(const request::Resign& resign) {
    order(resign.game, command::Resign{});
}

void Client::handle(const request::Offer& offer) {
    if (offer.what == OfferKind::Rematch) {
        if (!has_room_for_game()) return;
        pending_->kind = Pending::Kind::OfferRematch;
    }
    order(offer.game, command::Offer{offer.what});
}

void Client::handle(const request::Accept& accept) {
    if (accept.what == OfferKind::Rematch) {
        if (!has_room_for_game()) return;
        pending_->kind = Pending::Kind::AcceptRematch;
    }
    order(accept.game, command::Accept{accept.what});
}

void Client::handle(const request::Decline& decline) {
    order(decline.game, command::Decline{decline.what});
}

void Client::handle(const request::Say& say) {
    order(say.game, command::Say{say.text});
}

void Client::handle(const request::Watch& watch) {
    if (watching_.size() >= max_watched_games && !has(watching_, watch.game) && !has(playing_, watch.game)) {
        return reply(message::Error{ErrorCode::TooManyGames,
                                    fmt::format("A connection may watch {} games.", max_watched_games)});
    }
    order(watch.game, command::Look{.keep_watching = true});
}

void Client::handle(const request::Unwatch& unwatch) {
    // By way of the game, so that all it has sent comes before the reply, and an unknown id is refused.
    order(unwatch.game, command::Unwatch{});
}

void Client::handle(const request::List&) {
    ask_store([](Database& database) { return database.public_games(); },
              [](Client& client, const Message& listing) { client.reply(listing); }, Priority::CanWait);
}

void Client::handle(const request::History& history) {
    if (history.before && !may_guess()) return;
    ask_store([id = me_.player.id, history](Database& database) { return database.history(id, history.before); },
              [](Client& client, const Message& listing) { client.reply(listing); }, Priority::CanWait);
}

std::optional<GameId> Client::meant_game(std::optional<GameId> named) const {
    if (named) return named;
    if (playing_.empty()) return last_finished_;
    return playing_.size() == 1 ? std::optional(playing_.front()) : std::nullopt;
}

void Client::order(std::optional<GameId> named, Command command) {
    const auto game = meant_game(named);
    if (!game) {
        return reply(playing_.empty() ? message::Error{ErrorCode::NoSuchGame, "You have no game; send play first."}
                                      : message::Error{ErrorCode::WhichGame,
                                                       "You have several unfinished games; name one in game."});
    }
    const bool is_known = has(playing_, *game) || has(watching_, *game) || game == last_finished_;
    if (!is_known && !may_guess()) return;
    pending_->game = *game;
    worker_.submit(*game, {actor(), std::move(command), pending_->arrived, requests_});
}

void Client::receive(const Delivery& delivery) {
    note_standing(delivery);
    if (delivery.begins) return receive_start(delivery);
    if (delivery.answers) return receive_answer(delivery);
    channel_.send(delivery.text, delivery.role == Delivery::Role::Watcher ? Urgency::Soon : Urgency::Now);
}

void Client::note_standing(const Delivery& delivery) {
    const GameId game = delivery.game;
    if (delivery.role == Delivery::Role::Watcher) include(watching_, game);
    if (delivery.role == Delivery::Role::Unwatched) std::erase(watching_, game);
    const bool is_seated = delivery.role == Delivery::Role::Player && delivery.begins;
    if (is_seated) playing_.push_back(game);
    if (is_seated || is_pending(Pending::Kind::Hello)) service_.admission().charge_game(game, socket_.address(), now());
    if (delivery.rematch_open == true) include(open_rematches_, game);
    if (delivery.rematch_open == false) std::erase(open_rematches_, game);
    if (delivery.rematch_of) std::erase(open_rematches_, *delivery.rematch_of);
    if (!delivery.ends) return;

    const bool played = std::erase(playing_, game) > 0;
    const bool watched = std::erase(watching_, game) > 0;
    if (played) last_finished_ = game;
    if ((played || watched) && (delivery.ends == Reason::Line || delivery.ends == Reason::Full)) {
        free_games_ = std::min(free_games_ + 1, max_games_per_player);
    }
}

void Client::receive_start(const Delivery& delivery) {
    if (!delivery.rematch_of) return conclude_wait(delivery.text, std::nullopt);
    const bool is_awaited = pending_ && pending_->game == delivery.rematch_of;
    if (is_awaited && is_pending(Pending::Kind::AcceptRematch)) return reply(delivery.text, std::nullopt);
    if (is_awaited && is_pending(Pending::Kind::OfferRematch)) reply(message::Ok{});
    channel_.send(delivery.text, Urgency::Now);
}

void Client::receive_answer(const Delivery& delivery) {
    if (!pending_ || delivery.answers != requests_) return;
    if (is_pending(Pending::Kind::Hello)) {
        if (delivery.refusal == ErrorCode::Unavailable) {
            return channel_.close(CloseCode::TryAgainLater, "the server cannot store games just now");
        }
        if (!delivery.refusal && !delivery.text.empty()) channel_.send(delivery.text, Urgency::Now);
        if (--pending_->games_to_rejoin == 0) finish_request();
    } else if (!is_pending(Pending::Kind::Move) || delivery.stored || is_within_rate()) {
        reply(delivery.text, delivery.refusal);
    }
}

}  // namespace inarow
