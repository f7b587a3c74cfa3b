#include "server/games/announcer.hpp"

#include <algorithm>

#include "protocol/overloaded.hpp"

namespace inarow::games {
namespace {

/// An `opening` that is a move from a win must not earn free games faster than the shortest real game does.
bool was_played_out(const Game& game) {
    constexpr int shortest_game = 5;
    return game.position.outcome() && game.position.ply().count - game.opening_length().count >= shortest_game;
}

}  // namespace

Delivery delivery_of(const Letter& letter) {
    return {.kind = Delivery::Kind::Letter, .game = letter.game, .text = letter.text};
}

void Announcer::watch(ConnectionId connection) {
    const auto place = std::ranges::lower_bound(watchers_, connection);
    if (place == watchers_.end() || *place != connection) watchers_.insert(place, connection);
}

void Announcer::unwatch(ConnectionId connection) {
    const auto place = std::ranges::lower_bound(watchers_, connection);
    if (place != watchers_.end() && *place == connection) watchers_.erase(place);
}

Delivery Announcer::prepare(const Context& context, Message& message, std::optional<Seat> seat) const {
    Delivery delivery{.role = seat ? Delivery::Role::Player : Delivery::Role::Watcher, .game = game_};
    const auto address = [&](auto* state) {
        if (state == nullptr) return;
        state->you = seat ? std::optional(context.game.colours().side_of(*seat)) : std::nullopt;
        delivery.is_over = state->result.has_value();
        delivery.was_played_out = was_played_out(context.game);
    };
    address(std::get_if<message::Moved>(&message));
    address(std::get_if<message::Game>(&message));
    delivery.text = encode_message(message);
    return delivery;
}

void Announcer::announce_start(const Context& context, const Begun& begun) {
    Message state = game_view(context);
    const auto tell = [&](const Link& link, std::optional<Seat> seat) {
        if (link.server != context.here) return;
        Delivery delivery = prepare(context, state, seat);
        const bool has_asked = std::ranges::count(begun.requesters, link) > 0;
        delivery.kind = has_asked ? Delivery::Kind::RequestedStart : Delivery::Kind::Start;
        delivery.rematch_of = begun.start.rematch_of;
        delivery.starts_tournament_game = begun.start.tournament.has_value();
        if (!seat) watch(link.connection);
        sessions_.deliver(loop_, link.connection, std::move(delivery));
    };
    for (const Seat seat : both_seats) {
        for (const Link& link : context.presence(seat).links) tell(link, seat);
    }
    referee_ = begun.referee;
    if (referee_) tell(*referee_, std::nullopt);
}

void Announcer::announce_afresh(const Context& context) {
    held_letters_.clear();
    Message state = game_view(context);
    for (const Seat seat : both_seats) {
        Delivery delivery = prepare(context, state, seat);
        delivery.kind = Delivery::Kind::Rejoin;
        for (const Link& link : context.presence(seat).links) {
            if (link.server == context.here) sessions_.deliver(loop_, link.connection, delivery);
        }
    }
    sessions_.deliver_to_all(loop_, watchers_, prepare(context, state, {}));
    if (context.game.ending) watchers_.clear();
    for (const Offer offer : context.game.open_offers) {
        announce(context, {{{.players = {true, true}}, offer_view(context.game, offer, OfferState::Open)}});
    }
}

void Announcer::announce(const Context& context, Announcements said, Order* cause) {
    const Link* answered = nullptr;
    if (cause != nullptr && (cause->is<request::Offer>() || cause->is<request::Decline>())) {
        answer(*cause, message::Ok{}, {.text = encode_message(message::Ok{})});
    } else if (cause != nullptr && (cause->request || cause->answer)) {
        Message& first = said.front().message;
        Delivery delivery = prepare(context, first, context.game.seat_of(cause->actor.player));
        delivery.changed_game = true;
        if (cause->request) answered = &cause->actor.link;
        answer(*cause, first, std::move(delivery));
    }
    for (auto& [to, message] : said) {
        for (const Seat seat : both_seats) {
            for (const Link& link : context.presence(seat).links) {
                if (!to.players[seat] || link.server != context.here) continue;
                if (answered != nullptr && link == *answered) continue;
                sessions_.deliver(loop_, link.connection, prepare(context, message, seat));
            }
        }
        answered = nullptr;
        if (to.watchers && has_watchers()) sessions_.deliver_to_all(loop_, watchers_, prepare(context, message, {}));
    }
    if (context.game.ending) watchers_.clear();
}

void Announcer::answer(Order& order, const Message& message, Delivery delivery) {
    if (order.answer) return order.answer(message);
    if (!order.request) return;
    delivery.kind = Delivery::Kind::Answer;
    delivery.game = game_;
    delivery.answers = *order.request;
    sessions_.deliver(loop_, order.actor.link.connection, std::move(delivery));
}

void Announcer::refuse(Order& order, const message::Error& refusal) {
    if (!order.is<command::Rejoin>())
        return answer(order, refusal, {.text = encode_message(refusal), .refusal = refusal.code});
    // A game that is gone or damaged must not keep its player from the others.
    const auto kind = refusal.retry_after ? Delivery::Kind::RejoinFailed : Delivery::Kind::RejoinEnded;
    sessions_.deliver(loop_, order.actor.link.connection, {.kind = kind, .game = game_});
}

void Announcer::tell_referee(const Context& context, const Order& refused, ErrorCode code) {
    using enum ErrorCode;
    constexpr Rate most{1, 20};
    const auto* move = std::get_if<request::Move>(&refused.command);
    const bool is_illegal = code == OffBoard || code == Occupied || code == Forbidden || code == NotAllowed;
    if (!referee_ || move == nullptr || !is_illegal || referee_reports_.take(most, context.now)) return;
    const Game& game = context.game;
    write_to(*referee_, game.length, message::Refused{game_, game.colours().side_of(game.to_act()), move->at, code});
}

void Announcer::conclude(const Context& context, Order& order) {
    const auto answer_ok = [&](Delivery::Role role) {
        if (order.request || order.answer)
            answer(order, message::Ok{}, {.role = role, .text = encode_message(message::Ok{})});
    };
    std::visit(Overloaded{[&](const command::Look&) { answer_with_state(context, order, false); },
                          [&](const request::Watch&) { answer_with_state(context, order, true); },
                          [&](const request::Unwatch&) {
                              unwatch(order.actor.link.connection);
                              answer_ok(Delivery::Role::Unwatched);
                          },
                          [&](const command::Rejoin& command) { rejoin(context, order, command); },
                          [&](const request::Say& command) { say(context, order, command); },
                          [&](const auto&) { answer_ok(Delivery::Role::None); }},
               order.command);
}

void Announcer::answer_with_state(const Context& context, Order& order, bool keep_watching) {
    const auto seat = context.game.seat_of(order.actor.player);
    Message state = game_view(context);
    Delivery delivery = prepare(context, state, seat);
    if (keep_watching && !seat && !context.game.ending) {
        watch(order.actor.link.connection);
    } else {
        delivery.role = Delivery::Role::None;
    }
    answer(order, state, std::move(delivery));
}

void Announcer::rejoin(const Context& context, const Order& order, const command::Rejoin& rejoin) {
    const ConnectionId to = order.actor.link.connection;
    const Seat seat = *context.game.seat_of(order.actor.player);
    Message message = game_view(context);
    Delivery state = prepare(context, message, seat);
    state.kind = Delivery::Kind::Rejoin;
    sessions_.deliver(loop_, to, std::move(state));
    for (const Offer offer : context.game.open_offers) {
        if (offer.offerer == seat && !rejoin.with_own_offers) continue;
        message = offer_view(context.game, offer, OfferState::Open);
        sessions_.deliver(loop_, to, prepare(context, message, seat));
    }
    sessions_.deliver(loop_, to, {.kind = Delivery::Kind::RejoinEnded, .game = game_});
}

void Announcer::say(const Context& context, Order& order, const request::Say& say) {
    const Seat speaker = *context.game.seat_of(order.actor.player);
    const message::Said said{game_, context.game.colours().side_of(speaker), say.text};
    message::Said reply = said;
    if (context.is_away(other(speaker))) reply.delivered = false;
    answer(order, reply, {.text = encode_message(reply)});
    for (const Seat seat : both_seats) {
        for (const Link& link : context.presence(seat).links) {
            if (link != order.actor.link) write_to(link, context.game.length, said);
        }
    }
}

void Announcer::write_to(const Link& to, LogPosition after, const Message& message) {
    Letter letter{game_, after, to.connection, encode_message(message)};
    if (to.server == store_.here()) return sessions_.deliver(loop_, letter.to, delivery_of(letter));
    note_mail();
    store_.submit_until_done([server = to.server, letter = std::move(letter)](Transaction& transaction) {
        transaction.send(server, letter);
    });
}

void Announcer::release_letters(LogPosition up_to) {
    const auto is_due = [&](const Letter& letter) { return letter.after <= up_to; };
    for (const Letter& letter : held_letters_) {
        if (is_due(letter)) sessions_.deliver(loop_, letter.to, delivery_of(letter));
    }
    std::erase_if(held_letters_, is_due);
}

}  // namespace inarow::games
