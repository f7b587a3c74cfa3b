#include "server/games/views.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/words.hpp"
#include "server/games/consequences.hpp"

namespace inarow::games {
namespace {

constexpr Audience everyone{{true, true}, true};
constexpr Audience both_players{{true, true}, false};

Audience only(Seat seat) {
    return {{seat == Seat::First, seat == Seat::Second}, false};
}

Audience all_but(Seat seat) {
    return {only(other(seat)).players, true};
}

Millis time_until(const Deadline& deadline, Instant now) {
    return std::max(std::chrono::ceil<Millis>(deadline.at - now), Millis{0});
}

BySide<message::Player> players_view(const Context& context) {
    const Game& game = context.game;
    BySide<message::Player> players;
    for (const Seat seat : both_seats) {
        message::Player& player = players[game.colours().side_of(seat)];
        player = player_view(game.start.players[seat], context.presence(seat).profile, !context.is_away(seat));
        if (game.start.ratings) player.rating = (*game.start.ratings)[seat];
        if (!game.ending && !player.online) player.forfeit_in = time_until(grace_deadline(context, seat), context.now);
    }
    return players;
}

Result result_view(const Game& game) {
    Result result{.reason = game.ending->reason};
    if (game.ending->winner) result.winner = game.colours().side_of(*game.ending->winner);
    if (const auto& outcome = game.position.outcome()) result.line = outcome->line;
    if (const auto& change = game.rating_change) {
        result.rating_change = {(*change)[game.colours().seat_of(Side::X)], (*change)[game.colours().seat_of(Side::O)]};
    }
    return result;
}

/// Fills in the fields that `game` and `moved` share.
template <class View>
void fill_state(View& view, const Context& context) {
    const Game& game = context.game;
    const Position& position = game.position;
    view.game = game.id;
    view.board = {position.rules().cols, position.cells()};
    const auto& control = game.start.settings.clock;
    if (control) {
        view.clock = message::Clock{.control = *control};
        for (const Seat seat : both_seats)
            view.clock->left[game.colours().side_of(seat)] = game.time_left(seat, context.now);
    }
    if (game.ending) {
        view.result = result_view(game);
        return;
    }
    view.turn = game.opening.turn(position);
    if (!game.opening.is_over()) view.step = {position.turn(), game.opening.allowed(position), game.opening.options()};
    if (position.rules().variant == Variant::Renju && position.turn() == Side::X)
        view.forbidden = position.forbidden_cells();
    if (!control || game.is_off_the_clock(game.turns)) {
        // It counts down in whole seconds, so that two looks at an unchanged game agree.
        const Instant now = game.turn_began + std::chrono::floor<std::chrono::seconds>(context.now - game.turn_began);
        if (const auto deadline = turn_deadline(context))
            view.turn_limit = time_until(*deadline, std::max(now, game.turn_began));
    }
}

Announcement absence(const Context& context, Seat seat) {
    const Game& game = context.game;
    const Millis grace = game.start.players[seat].has_token ? context.limits.grace : Millis{0};
    return {all_but(seat), message::Presence{game.id, game.colours().side_of(seat), false, grace}};
}

class EventAnnouncer {
public:
    EventAnnouncer(const Context& context, const Before& before, Announcements& said)
        : context_(context), game_(context.game), before_(before), said_(said) {}

    void operator()(const event::Started&) { state(); }
    void operator()(const event::Ended&) { state(); }
    void operator()(const event::Rematched&) {}
    void operator()(const event::Resumed&) {}
    void operator()(const event::OffersWithdrawn&) { withdrawals(); }

    void operator()(const event::Moved& move) {
        Announcement& announcement = said_.emplace_back();
        announcement.to = everyone;
        auto& moved = announcement.message.emplace<message::Moved>();
        moved.ply = game_.position.ply();
        moved.side = other(game_.position.turn());
        moved.at = move.at;
        fill_state(moved, context_);
        if (game_.colours() != before_.colours) moved.players = players_view(context_);

        withdrawals();
    }

    void operator()(const event::Chose&) { state_and_withdrawals(); }
    void operator()(const event::Proposed&) { state_and_withdrawals(); }

    void operator()(const event::Offered& made) {
        offer(only(other(made.offerer)), {made.offerer, made.what}, OfferState::Open);
    }

    void operator()(const event::Declined& refusal) {
        offer(only(refusal.offerer), {refusal.offerer, refusal.what}, OfferState::Declined);
    }

    void operator()(const event::TookBack& takeback) {
        state_and_withdrawals(Offer{takeback.asker, OfferKind::Takeback});
    }

    void operator()(const event::Interrupted&) {
        for (const Seat seat : both_seats) {
            if (context_.is_away(seat)) said_.push_back(absence(context_, seat));
        }
        withdrawals();
    }

private:
    void state() { said_.push_back({everyone, game_view(context_)}); }
    void offer(Audience to, Offer offer, OfferState state) { said_.push_back({to, offer_view(game_, offer, state)}); }

    void state_and_withdrawals(std::optional<Offer> granted = {}) {
        state();
        withdrawals(granted);
    }

    void withdrawals(std::optional<Offer> granted = {}) {
        for (const Offer earlier : before_.open_offers) {
            if (earlier != granted && !game_.is_open(earlier)) offer(both_players, earlier, OfferState::Withdrawn);
        }
    }

    const Context& context_;
    const Game& game_;
    const Before& before_;
    Announcements& said_;
};

}  // namespace

message::Player player_view(const Participant& participant, const players::Profile& profile, bool online) {
    if (!participant.bot)
        return {.id = participant.id, .name = profile.name, .online = online, .handle = profile.handle};
    return {.id = participant.id, .name = fmt::format("{} bot", word_for(*participant.bot)), .bot = participant.bot};
}

message::Game game_view(const Context& context) {
    const Game& game = context.game;
    message::Game view;
    view.rules = game.start.settings.rules;
    view.rated = game.start.settings.rated;
    view.opening_rule = game.start.settings.opening_rule;
    view.players = players_view(context);
    view.moves = game.position.moves();
    view.started_at = game.started_at;
    if (game.ending) view.finished_at = game.ending->at;
    view.rematch = game.rematch;
    view.tournament = game.start.tournament;
    fill_state(view, context);
    return view;
}

message::Offer offer_view(const Game& game, Offer offer, OfferState state) {
    return {game.id, offer.what, game.colours().side_of(offer.offerer), state};
}

Announcements announce_event(const Context& context, const Event& event, const Before& before) {
    Announcements said;
    std::visit(EventAnnouncer(context, before, said), event);
    return said;
}

Announcements announce_presence(const Context& context, Seat seat, const players::Presence& before) {
    const Game& game = context.game;
    const players::Presence& presence = context.presence(seat);
    const Side side = game.colours().side_of(seat);
    Announcements said;
    if (presence.is_online() && !before.is_online())
        said.push_back({all_but(seat), message::Presence{game.id, side, true}});
    // A loss is told once its interruption has been stored.
    if (!presence.is_online() && before.is_online() && !presence.is_lost) said.push_back(absence(context, seat));
    if (presence.profile.name != before.profile.name || presence.profile.handle != before.profile.handle) {
        said.push_back(
            {all_but(seat), message::Renamed{game.id, side, person_view(presence.player, presence.profile)}});
    }
    return said;
}

}  // namespace inarow::games
