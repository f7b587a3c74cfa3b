#include "server/games/state.hpp"

#include <algorithm>

namespace inarow::games {
namespace {

bool fits(const Position& position, Cell cell) {
    return !position.outcome() && position.contains(cell) && !position.at(cell);
}

/// A system clock that has been set back does not make a game end before its start.
Ending make_ending(const Game& game, std::optional<Seat> winner, Reason reason, WallTime stamp) {
    return {winner, reason, std::max(stamp, game.started_at)};
}

std::optional<Ending> ending_on_board(const Game& game, WallTime stamp) {
    const auto& outcome = game.position.outcome();
    if (!outcome) return std::nullopt;
    if (!outcome->winner) return make_ending(game, std::nullopt, Reason::Full, stamp);
    return make_ending(game, game.colours.seat_of(*outcome->winner), Reason::Line, stamp);
}

bool is_playable(const Settings& settings) {
    if (find_problem(settings.rules)) return false;
    Position position(settings.rules);
    for (const Cell cell : settings.opening) {
        if (!fits(position, cell)) return false;
        position.play(cell);
    }
    return true;
}

class Applier {
public:
    Applier(Game& game, WallTime stamp, Instant at) : game_(game), stamp_(stamp), at_(at) {}

    void operator()(const event::Started&) const {}

    void operator()(const event::Moved& move) const {
        const Seat mover = game_.to_act();
        game_.seats[mover].left = move.left;
        game_.seats[mover].has_moved = true;
        begin_turn();
        game_.position.play(move.at);
        std::erase_if(game_.declined_offers, [&](Offer offer) { return offer.offerer == mover; });
        game_.ending = ending_on_board(game_, stamp_);
    }

    void operator()(const event::Ended& end) const {
        game_.seats[game_.to_act()].left = end.left;
        game_.open_offers.clear();
        game_.ending = make_ending(game_, end.winner, end.reason, stamp_);
    }

    void operator()(const event::Offered& offer) const {
        // An earlier rematch offer has lapsed without an event, or this one would have accepted it.
        if (offer.what == OfferKind::Rematch) game_.open_offers.clear();
        game_.open_offers.push_back({offer.offerer, offer.what});
        ++game_.offers_made;
    }

    void operator()(const event::Declined& refusal) const {
        const Offer offer{refusal.offerer, refusal.what};
        std::erase(game_.open_offers, offer);
        game_.declined_offers.push_back(offer);
    }

    void operator()(const event::TookBack& takeback) const {
        for (const Seat seat : both_seats) game_.seats[seat].left = takeback.left[seat];
        begin_turn();
        game_.position.undo();
        if (game_.to_act() != takeback.asker) game_.position.undo();
    }

    void operator()(const event::Rematched& rematch) const {
        game_.open_offers.clear();
        game_.rematch = rematch.next;
    }

    void operator()(const event::OffersWithdrawn&) const { game_.open_offers.clear(); }

    void operator()(const event::Interrupted& interruption) const {
        game_.turn_began = at_;
        game_.interrupted_at = at_;
        for (const Seat seat : both_seats) {
            game_.seats[seat].is_paused = interruption.absent[seat];
            if (interruption.absent[seat]) game_.open_offers.clear();
        }
    }

    void operator()(const event::Resumed& resumption) const {
        game_.seats[resumption.seat].is_paused = false;
        if (game_.to_act() == resumption.seat) game_.turn_began = at_;
    }

private:
    void begin_turn() const {
        game_.turn_began = at_;
        game_.open_offers.clear();
    }

    Game& game_;
    WallTime stamp_;
    Instant at_;
};

}  // namespace

Game::Game(GameId id, const event::Started& start, WallTime started_at, Instant at)
    : id(id), start(start), started_at(started_at), position(start.settings.rules), turn_began(at) {
    for (const Cell cell : start.settings.opening) position.play(cell);
    for (const Seat seat : both_seats) seats[seat].left = start.settings.clock.value_or(TimeControl{}).initial;
}

std::optional<Seat> Game::seat_of(PlayerId player) const {
    for (const Seat seat : both_seats) {
        if (start.players[seat].id == player) return seat;
    }
    return std::nullopt;
}

bool Game::is_open(Offer offer) const {
    return std::ranges::find(open_offers, offer) != open_offers.end();
}

bool Game::is_off_the_clock(Ply ply) const {
    return start.limits_first_moves && ply.count <= opening_length().count + 2;
}

Millis Game::time_left(Seat seat, Instant now) const {
    const Millis left = seats[seat].left;
    if (ending || seat != to_act() || seats[seat].is_paused || is_off_the_clock(position.ply().next())) return left;
    return left - std::clamp(std::chrono::floor<Millis>(now - turn_began), Millis{0}, left);
}

bool can_apply(const Game& game, const Event& event) {
    if (const auto* move = std::get_if<event::Moved>(&event)) return !game.ending && fits(game.position, move->at);
    const auto* takeback = std::get_if<event::TookBack>(&event);
    return takeback == nullptr || game.position.ply() >= Ply{takeback->asker == game.to_act() ? 2 : 1};
}

void apply(Game& game, const StampedEvent& event, Instant at) {
    std::visit(Applier(game, event.stamp, at), event.event);
    game.length = next(game.length);
}

std::optional<Ending> ending_of(Game& game, const StampedEvent& event) {
    if (const auto* end = std::get_if<event::Ended>(&event.event)) {
        return make_ending(game, end->winner, end->reason, event.stamp);
    }
    const auto* move = std::get_if<event::Moved>(&event.event);
    if (move == nullptr) return std::nullopt;
    game.position.play(move->at);
    const auto ending = ending_on_board(game, event.stamp);
    game.position.undo();
    return ending;
}

std::optional<Game> replay(GameId id, std::span<const StampedEvent> log, Instant now, WallTime wall_now) {
    const auto* start = log.empty() ? nullptr : std::get_if<event::Started>(&log.front().event);
    if (start == nullptr || !is_playable(start->settings)) return std::nullopt;
    Game game(id, *start, log.front().stamp, instant_of(log.front().stamp, now, wall_now));
    for (const StampedEvent& entry : log.subspan(1)) {
        if (!can_apply(game, entry.event)) return std::nullopt;
        apply(game, entry, instant_of(entry.stamp, now, wall_now));
    }
    return game;
}

}  // namespace inarow::games
