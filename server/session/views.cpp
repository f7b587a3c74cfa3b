#include "server/session/views.hpp"

#include <algorithm>

namespace inarow {
namespace {

constexpr Audience everyone{{true, true}, true};
constexpr Audience both_players{{true, true}, false};

Audience only(Side side) {
    return {{side == Side::X, side == Side::O}, false};
}

Audience all_but(Side side) {
    return {only(other(side)).players, true};
}

BySide<message::Player> players_view(const Session& session) {
    const auto view = [](const Seat& seat) {
        return message::Player{seat.player.id, seat.player.name, seat.player.bot, !seat.away()};
    };
    return {view(session.seats.x), view(session.seats.o)};
}

/// The fields that `game` and `moved` share.
template <class View>
void fill_state(View& view, const Session& session, Instant now) {
    const Position& position = session.position;
    view.game = session.id;
    view.board = {position.rules().cols, position.cells()};
    view.result = session.result;
    if (!session.result) view.turn = position.turn();
    if (const auto& control = session.settings.clock) {
        view.clock = message::Clock{{session.time_left(Side::X, now), session.time_left(Side::O, now)}, *control};
    }
    if (position.rules().variant == Variant::Renju && view.turn == Side::X) view.forbidden = position.forbidden_cells();
}

class Announcer {
public:
    Announcer(const Session& session, const Before& before, const TimeLimits& limits, Instant now)
        : session_(session), before_(before), limits_(limits), now_(now) {}

    std::vector<Announcement> take() { return std::move(said_); }

    void operator()(const event::Started&) { state(everyone); }
    void operator()(const event::Ended&) { state(everyone); }
    void operator()(const event::Rematched&) {}

    void operator()(const event::Moved& move) {
        message::Moved moved{.ply = session_.position.ply(), .side = other(session_.position.turn()), .at = move.at};
        fill_state(moved, session_, now_);
        said_.push_back({everyone, std::move(moved)});
        withdrawals();
    }

    void operator()(const event::Offered& made) {
        offer(only(other(made.side)), {made.side, made.what}, OfferState::Open);
    }

    void operator()(const event::Declined& refusal) {
        offer(only(refusal.offerer), {refusal.offerer, refusal.what}, OfferState::Declined);
    }

    void operator()(const event::TookBack& takeback) {
        state(everyone);
        withdrawals(Offer{takeback.asker, OfferKind::Takeback});
    }

    void operator()(const event::Left& leaving) {
        if (!before_.over) absence(all_but(leaving.side), leaving.side);
        withdrawals();
        if (!before_.over && session_.result) state(everyone);
    }

    void operator()(const event::Returned& arrival) {
        const Side side = arrival.side;
        state(only(side));
        for (const Offer open : session_.open_offers) {
            if (open.side != side) offer(only(side), open, OfferState::Open);
        }
        if (before_.away[side]) {
            said_.push_back({all_but(side), message::Presence{session_.id, side, true}});
        }
    }

    void operator()(const event::Interrupted&) {
        if (session_.result) return state(everyone);
        for (const Side side : both_sides) {
            if (session_.seats[side].away()) absence(all_but(side), side);
        }
        withdrawals();
    }

private:
    void state(Audience to) { said_.push_back({to, game_view(session_, limits_, now_)}); }

    void offer(Audience to, Offer offer, OfferState state) {
        said_.push_back({to, message::Offer{session_.id, offer.what, offer.side, state}});
    }

    void absence(Audience to, Side side) {
        const Millis grace = session_.result ? Millis{0} : limits_.grace;
        said_.push_back({to, message::Presence{session_.id, side, false, grace}});
    }

    void withdrawals(std::optional<Offer> granted = {}) {
        for (const Offer earlier : before_.open_offers) {
            if (earlier != granted && !session_.is_open(earlier)) offer(both_players, earlier, OfferState::Withdrawn);
        }
    }

    const Session& session_;
    const Before& before_;
    const TimeLimits& limits_;
    Instant now_;
    std::vector<Announcement> said_;
};

}  // namespace

message::Game game_view(const Session& session, const TimeLimits& limits, Instant now) {
    message::Game game{
        .rules = session.settings.rules, .players = players_view(session), .moves = session.position.moves()};
    fill_state(game, session, now);
    for (const Side side : both_sides) {
        const Seat& seat = session.seats[side];
        if (session.result || !seat.away()) continue;
        game.players[side].forfeit_in =
            std::max(std::chrono::ceil<Millis>(seat.away_since + limits.grace - now), Millis{0});
    }
    return game;
}

message::Summary summary_view(const Session& session) {
    message::Summary summary{session.id, session.settings.rules, players_view(session), session.position.ply()};
    if (session.result) {
        summary.winner = session.result->winner;
        summary.reason = session.result->reason;
    }
    return summary;
}

std::vector<Announcement> announcements(const Session& session, const Event& event, const Before& before,
                                        const TimeLimits& limits, Instant now) {
    Announcer announcer(session, before, limits, now);
    std::visit(announcer, event);
    return announcer.take();
}

}  // namespace inarow
