#include "server/session/session.hpp"

#include <algorithm>

#include "protocol/overloaded.hpp"

namespace inarow {
namespace {

bool loses_someone_for_good(const Session& session, const event::Interrupted& interruption) {
    return std::ranges::any_of(
        both_sides, [&](Side side) { return interruption.lost[side] && !session.seats[side].player.can_return; });
}

bool is_playable(const Settings& settings) {
    if (find_problem(settings.rules)) return false;
    Position position(settings.rules);
    for (const Cell cell : settings.opening) {
        if (position.legality(cell) != Legality::Legal) return false;
        position.play(cell);
    }
    return true;
}

/// Fouls are not judged again: a stored game must open even if a later version reads the rule differently.
bool fits_board(const Position& position, const Event& event) {
    if (const auto* move = std::get_if<event::Moved>(&event)) {
        return !position.outcome() && position.contains(move->at) && !position.at(move->at);
    }
    const auto* takeback = std::get_if<event::TookBack>(&event);
    return takeback == nullptr || position.ply() >= Ply{takeback->asker == position.turn() ? 2 : 1};
}

class Applier {
public:
    Applier(Session& session, Instant at) : session_(session), at_(at) {}

    void operator()(const event::Started&) const {}

    void operator()(const event::Moved& move) const {
        const Side mover = session_.position.turn();
        end_turn(move.left);
        session_.position.play(move.at);
        std::erase_if(session_.declined_offers, [&](Offer offer) { return offer.side == mover; });
        if (const auto& outcome = session_.position.outcome()) {
            session_.result = Result{outcome->winner, outcome->winner ? Reason::Line : Reason::Full, outcome->line};
        }
    }

    void operator()(const event::Ended& end) const {
        end_turn(end.left);
        session_.result = Result{end.winner, end.reason};
    }

    void operator()(const event::Offered& offer) const {
        if (offer.what == OfferKind::Rematch) {
            session_.open_offers.clear();
            for (const Side side : both_sides) session_.seats[side].link = offer.links[side];
        }
        session_.open_offers.push_back({offer.side, offer.what});
        ++session_.offers_made;
    }

    void operator()(const event::Declined& refusal) const {
        const Offer offer{refusal.offerer, refusal.what};
        std::erase(session_.open_offers, offer);
        session_.declined_offers.push_back(offer);
    }

    void operator()(const event::TookBack& takeback) const {
        end_turn(takeback.left);
        session_.position.undo();
        if (session_.position.turn() != takeback.asker) session_.position.undo();
    }

    void operator()(const event::Rematched&) const {
        session_.open_offers.clear();
        session_.rematched = true;
    }

    void operator()(const event::Left& leaving) const {
        disconnect(leaving.side);
        if (!session_.result && !session_.seats[leaving.side].player.can_return) {
            (*this)(event::Ended{other(leaving.side), Reason::Abandoned, leaving.left});
        }
    }

    void operator()(const event::Returned& arrival) const {
        Seat& seat = session_.seats[arrival.side];
        seat.link = arrival.link;
        seat.epoch = arrival.link.epoch;
        seat.player.name = arrival.name;
    }

    void operator()(const event::Interrupted& interruption) const {
        session_.turn_began = at_;
        for (const Side side : both_sides) {
            if (interruption.lost[side] || session_.seats[side].away()) disconnect(side);
        }
        if (loses_someone_for_good(session_, interruption)) session_.result = Result{std::nullopt, Reason::Aborted};
    }

private:
    void end_turn(Millis left) const {
        session_.seats[session_.position.turn()].left = left;
        session_.turn_began = at_;
        session_.open_offers.clear();
    }

    void disconnect(Side side) const {
        session_.seats[side].link.reset();
        session_.seats[side].away_since = at_;
        session_.open_offers.clear();
    }

    Session& session_;
    Instant at_;
};

}  // namespace

Session::Session(GameId id, const event::Started& start, Instant at)
    : id(id),
      settings(start.settings),
      listed(start.listed),
      seed(start.seed),
      position(start.settings.rules),
      turn_began(at) {
    for (const Cell cell : settings.opening) position.play(cell);
    for (const Side side : both_sides) {
        seats[side] = {.player = start.players[side],
                       .link = start.links[side],
                       .epoch = start.links[side].value_or(Link{}).epoch,
                       .away_since = at,
                       .left = settings.clock.value_or(TimeControl{}).initial};
    }
}

std::optional<Side> Session::side_of(PlayerId player) const {
    for (const Side side : both_sides) {
        if (seats[side].player.id == player) return side;
    }
    return std::nullopt;
}

bool Session::is_open(Offer offer) const {
    return std::ranges::find(open_offers, offer) != open_offers.end();
}

Millis Session::time_left(Side side, Instant now) const {
    const Millis left = seats[side].left;
    if (result || side != position.turn()) return left;
    return left - std::clamp(std::chrono::floor<Millis>(now - turn_began), Millis{0}, left);
}

void apply(Session& session, const Event& event, Instant at) {
    std::visit(Applier(session, at), event);
    session.length = next(session.length);
}

bool ends_game(Session& session, const Event& event) {
    if (session.result) return false;
    return std::visit(
        Overloaded{
            [&](const event::Moved& move) {
                session.position.play(move.at);
                const bool over = session.position.outcome().has_value();
                session.position.undo();
                return over;
            },
            [](const event::Ended&) { return true; },
            [&](const event::Left& leaving) { return !session.seats[leaving.side].player.can_return; },
            [&](const event::Interrupted& interruption) { return loses_someone_for_good(session, interruption); },
            [](const auto&) { return false; }},
        event);
}

std::optional<Session> replay(GameId id, std::span<const StampedEvent> log, Instant now, WallTime wall_now) {
    const auto* start = log.empty() ? nullptr : std::get_if<event::Started>(&log.front().event);
    if (start == nullptr || !is_playable(start->settings)) return std::nullopt;
    // Another machine's clock may run ahead of ours, and no event happened in the future.
    const auto instant_of = [&](WallTime stamp) { return now - std::max(wall_now - stamp, Millis{0}); };
    Session session(id, *start, instant_of(log.front().stamp));
    for (const StampedEvent& entry : log.subspan(1)) {
        if (!fits_board(session.position, entry.event)) return std::nullopt;
        apply(session, entry.event, instant_of(entry.stamp));
    }
    return session;
}

}  // namespace inarow
