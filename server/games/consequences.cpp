#include "server/games/consequences.hpp"

#include "server/games/decide.hpp"

namespace inarow::games {
namespace {

std::optional<Event> after_ban(const Context& context) {
    for (const Seat seat : both_seats) {
        if (context.presence(seat).profile.standing == players::Standing::Good) continue;
        return event::Ended{other(seat), Reason::Abandoned, context.movers_time()};
    }
    return std::nullopt;
}

std::optional<Event> after_interruption(const Context& context) {
    for (const Seat seat : both_seats) {
        const bool is_paused = context.game.seats[seat].is_paused;
        if (context.is_away(seat) && context.presence(seat).is_lost && !is_paused) return interruption(context);
        if (!context.is_away(seat) && is_paused) return event::Resumed{seat};
    }
    return std::nullopt;
}

std::optional<Event> after_deadline(const Context& context) {
    const auto deadline = next_deadline(context);
    if (!deadline || context.now < deadline->at) return std::nullopt;
    return event::Ended{deadline->winner, deadline->reason, context.game.time_left(context.game.to_act(), deadline->at),
                        context.game.start.tournament && deadline->reason != Reason::Timeout};
}

std::optional<Event> after_leaving(const Context& context) {
    for (const Seat seat : both_seats) {
        if (!context.is_away(seat)) continue;
        if (!context.game.open_offers.empty()) return event::OffersWithdrawn{};
        if (!context.game.start.players[seat].has_token) {
            return event::Ended{other(seat), Reason::Abandoned, context.movers_time()};
        }
    }
    return std::nullopt;
}

/// Bots take back, and never agree to a draw.
std::optional<Event> bots_answer(const Context& context) {
    for (const Offer offer : context.game.open_offers) {
        if (!context.game.is_bot(other(offer.offerer))) continue;
        if (offer.what == OfferKind::Takeback) return take_back(context, offer.offerer);
        return event::Declined{offer.offerer, offer.what};
    }
    return std::nullopt;
}

/// In a tournament the other player wins, unless they have not turned up either.
Deadline missed_start(const Context& context, Seat late, Instant at) {
    const Seat opponent = other(late);
    if (context.is_away(opponent) && !context.game.seats[opponent].has_had_turn)
        return {at, std::nullopt, Reason::Aborted};
    return {at, opponent, Reason::Abandoned};
}

}  // namespace

std::optional<Deadline> turn_deadline(const Context& context) {
    const Game& game = context.game;
    const TimeLimits& limits = context.limits;
    const Seat mover = game.to_act();
    const auto after = [&](Millis time, std::optional<Seat> winner) {
        return Deadline{game.turn_began + time, winner, winner ? Reason::Timeout : Reason::Aborted};
    };
    if (game.ending || game.seats[mover].is_paused) return std::nullopt;
    if (game.is_off_the_clock(game.turns)) {
        if (limits.first_move == Millis{0}) return std::nullopt;
        return game.start.tournament ? missed_start(context, mover, game.turn_began + limits.first_move)
                                     : after(limits.first_move, std::nullopt);
    }
    if (game.start.settings.clock) return after(game.seats[mover].left, other(mover));
    if (game.is_bot(mover) || game.is_bot(other(mover))) return after(limits.idle_bot_game, std::nullopt);
    return limits.turn == Millis{0} ? std::nullopt : std::optional(after(limits.turn, other(mover)));
}

Deadline grace_deadline(const Context& context, Seat absent) {
    const Game& game = context.game;
    const Instant since = game.seats[absent].is_paused ? *game.interrupted_at : context.occupants[absent].away_since;
    const Instant at = since + context.limits.grace;
    if (game.start.tournament && !game.seats[absent].has_had_turn) return missed_start(context, absent, at);
    if (context.is_away(other(absent))) return {at, std::nullopt, Reason::Aborted};
    return {at, other(absent), Reason::Abandoned};
}

std::optional<Deadline> next_deadline(const Context& context) {
    if (context.game.ending) return std::nullopt;
    std::optional<Deadline> first;
    const players::Presence& mover = context.presence(context.game.to_act());
    if (!mover.is_online() || mover.is_on(context.here)) first = turn_deadline(context);
    for (const Seat seat : both_seats) {
        if (!context.is_away(seat)) continue;
        const Deadline grace = grace_deadline(context, seat);
        if (!first || grace.at < first->at) first = grace;
    }
    return first;
}

Event interruption(const Context& context) {
    const Game& game = context.game;
    for (const Seat seat : both_seats) {
        if (context.is_away(seat) && context.presence(seat).is_lost && !game.start.players[seat].has_token) {
            return event::Ended{std::nullopt, Reason::Aborted, game.seats[game.to_act()].left};
        }
    }
    return event::Interrupted{{context.is_away(Seat::First), context.is_away(Seat::Second)}};
}

std::optional<Event> due_event(const Context& context) {
    if (context.game.ending) return std::nullopt;
    if (auto event = after_ban(context)) return event;
    if (auto event = after_interruption(context)) return event;
    if (auto event = after_deadline(context)) return event;
    if (auto event = after_leaving(context)) return event;
    return bots_answer(context);
}

}  // namespace inarow::games
