#include "server/games/state.hpp"

#include <algorithm>

#include "protocol/overloaded.hpp"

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
    return make_ending(game, game.colours().seat_of(*outcome->winner), Reason::Line, stamp);
}

bool is_playable(const Settings& settings) {
    if (find_problem(settings.rules) || find_opening_rule_problem(settings.rules, settings.opening_rule)) return false;
    if (settings.opening_rule != OpeningRule::None) return settings.opening.empty();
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
        act(move.at, move.left);
        game_.ending = ending_on_board(game_, stamp_);
    }

    void operator()(const event::Chose& choice) const { act(choice.option, choice.left); }
    void operator()(const event::Proposed& proposal) const { act(proposal.cells, proposal.left); }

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
        game_.turn_began = at_;
        game_.open_offers.clear();
        do {
            game_.position.undo();
            --game_.turns;
        } while (game_.to_act() != takeback.asker);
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
    void act(const OpeningAction& action, Millis left) const {
        const Seat actor = game_.to_act();
        if (!game_.opening.is_over()) game_.opening_acts.push_back({actor, game_.position.ply().next(), action});
        game_.opening.apply(game_.position, action);
        game_.seats[actor].left = left;
        game_.open_offers.clear();
        std::erase_if(game_.declined_offers, [&](Offer offer) { return offer.offerer == actor; });
        if (game_.to_act() != actor) {
            game_.seats[actor].has_had_turn = true;
            ++game_.turns;
        } else if (game_.is_off_the_clock(game_.turns)) {
            return;  // The limit is for the whole turn.
        }
        game_.turn_began = at_;
    }

    Game& game_;
    WallTime stamp_;
    Instant at_;
};

}  // namespace

Game::Game(GameId id, const event::Started& start, WallTime started_at, Instant at)
    : id(id),
      start(start),
      started_at(started_at),
      position(start.settings.rules),
      opening(start.settings.opening_rule),
      turn_began(at) {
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

bool Game::can_take_back(Seat asker) const {
    return opening.is_over() && last_move_of(asker) > std::max(opening_length(), opening.length());
}

Millis Game::time_left(Seat seat, Instant now) const {
    const Millis left = seats[seat].left;
    if (ending || seat != to_act() || seats[seat].is_paused || is_off_the_clock(turns)) return left;
    return left - std::clamp(std::chrono::floor<Millis>(now - turn_began), Millis{0}, left);
}

bool can_apply(const Game& game, const Event& event) {
    const OpeningState& opening = game.opening;
    const auto is_allowed = [&](const OpeningAction& action) {
        return !game.ending && !opening.check(game.position, action);
    };
    return std::visit(Overloaded{[&](const event::Moved& move) {
                                     return opening.is_over() ? !game.ending && fits(game.position, move.at)
                                                              : is_allowed(move.at);
                                 },
                                 [&](const event::Chose& choice) { return is_allowed(choice.option); },
                                 [&](const event::Proposed& proposal) { return is_allowed(proposal.cells); },
                                 [&](const event::TookBack& takeback) { return game.can_take_back(takeback.asker); },
                                 [](const auto&) { return true; }},
                      event);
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
