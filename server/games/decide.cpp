#include "server/games/decide.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/overloaded.hpp"
#include "protocol/words.hpp"
#include "server/games/consequences.hpp"

namespace inarow::games {
namespace {

using message::Error;

Error game_over() {
    return {ErrorCode::GameOver, "The game is over."};
}

Error cannot_offer(std::string why) {
    return {ErrorCode::CannotOffer, std::move(why)};
}

Error no_such_offer(OfferKind what) {
    return {ErrorCode::NoSuchOffer, fmt::format("Your opponent has no {} offer open.", word_for(what))};
}

std::string_view describe(Foul foul) {
    switch (foul) {
        case Foul::Overline:
            return "six or more in a row";
        case Foul::DoubleFour:
            return "two fours at once";
        case Foul::DoubleThree:
            break;
    }
    return "two open threes at once";
}

Error explain(const Position& position, Legality legality, Cell cell) {
    if (legality == Legality::OffBoard) {
        const Rules& rules = position.rules();
        return {ErrorCode::OffBoard, fmt::format("That cell is off the board, which runs from a1 to {}.",
                                                 to_string(Cell{rules.rows - 1, rules.cols - 1}))};
    }
    if (legality == Legality::Occupied)
        return {ErrorCode::Occupied, fmt::format("The cell {} is taken.", to_string(cell))};
    const Foul foul = *position.foul(cell);
    return {.code = ErrorCode::Forbidden,
            .message = fmt::format("In renju x may not play {}: it makes {}.", to_string(cell), describe(foul)),
            .rule = foul};
}

Millis increment_for(const Game& game, int turn) {
    return game.is_off_the_clock(turn) ? Millis{0} : game.start.settings.clock.value_or(TimeControl{}).increment;
}

bool ends_turn(const Game& game, const OpeningAction& action) {
    if (game.opening.is_over()) return true;
    OpeningState opening = game.opening;
    Position position = game.position;
    opening.apply(position, action);
    return opening.to_act(position) != game.to_act();
}

/// Decides for one seated player.
class PlayerRules {
public:
    PlayerRules(const Context& context, Seat seat)
        : context_(context), game_(context.game), position_(game_.position), seat_(seat) {}

    Decision operator()(const request::Move& move) const {
        if (auto answer = screen(move.at, move.ply)) return *answer;
        return event::Moved{move.at, time_after(move.at)};
    }

    Decision operator()(const request::Choose& choice) const {
        if (auto answer = screen(choice.option, choice.ply)) return *answer;
        return event::Chose{choice.option, time_after(choice.option)};
    }

    Decision operator()(const request::Propose& proposal) const {
        if (auto answer = screen(proposal.cells, proposal.ply)) return *answer;
        return event::Proposed{proposal.cells, time_after(proposal.cells)};
    }

    Decision operator()(const request::Resign&) const {
        if (game_.ending) return game_over();
        return event::Ended{other(seat_), Reason::Resign, context_.movers_time()};
    }

    Decision operator()(const request::Abort&) const {
        if (game_.ending) return game_over();
        if (game_.start.tournament) return Error{ErrorCode::CannotAbort, "A tournament's game cannot be aborted."};
        const bool has_opening_rule = game_.start.settings.opening_rule != OpeningRule::None;
        if (game_.seats.first.has_had_turn && (has_opening_rule || game_.seats.second.has_had_turn)) {
            return Error{ErrorCode::CannotAbort, "It is too late to abort; resign or offer a draw instead."};
        }
        return event::Ended{std::nullopt, Reason::Aborted, context_.movers_time()};
    }

    Decision operator()(const request::Offer& offer) const {
        const OfferKind what = offer.what;
        const bool rematch = what == OfferKind::Rematch;
        if (!rematch && game_.ending) return game_over();
        if (what != OfferKind::Draw && game_.start.tournament) {
            return cannot_offer(fmt::format("A tournament's game has no {}.", word_for(what)));
        }
        if (rematch && !game_.ending) return cannot_offer("A rematch can be offered once the game is over.");
        if (game_.rematch) return cannot_offer("This game already has its rematch.");
        if (game_.is_open({seat_, what})) return NoChange{};
        if (what != OfferKind::Takeback && game_.is_open({other(seat_), what})) return grant(what);
        if (rematch && game_.is_bot(other(seat_))) return grant(what);
        if (what == OfferKind::Takeback && game_.start.settings.rated) {
            return cannot_offer("A rated game has no takebacks.");
        }
        if (what == OfferKind::Takeback && !game_.can_take_back(seat_)) {
            return cannot_offer("You have no move to take back.");
        }
        if (context_.is_away(other(seat_))) return cannot_offer("Your opponent has gone.");
        if (std::ranges::count(game_.declined_offers, Offer{seat_, what}) > 0) {
            return cannot_offer(rematch ? "Your opponent has declined a rematch."
                                        : "That offer was declined; you can repeat it after your next move.");
        }
        if (game_.offers_made >= max_offers_per_game) {
            return cannot_offer(fmt::format("{} offers have been made in this game.", max_offers_per_game));
        }
        return event::Offered{seat_, what};
    }

    Decision operator()(const request::Accept& answer) const {
        if (!game_.is_open({other(seat_), answer.what})) return no_such_offer(answer.what);
        return grant(answer.what);
    }

    Decision operator()(const request::Decline& answer) const {
        if (!game_.is_open({other(seat_), answer.what})) return no_such_offer(answer.what);
        return event::Declined{other(seat_), answer.what};
    }

    Decision operator()(const request::Say&) const { return NoChange{}; }
    Decision operator()(const command::Rejoin&) const { return NoChange{}; }

private:
    /// Gives the answer to an action that is not to be stored.
    [[nodiscard]] std::optional<Decision> screen(const OpeningAction& action, std::optional<Ply> ply) const {
        if (ply && is_repeat(action, *ply)) return NoChange{};
        if (game_.ending) return game_over();
        if (const Ply due = position_.ply().next(); ply && *ply != due) {
            return Error{ErrorCode::StaleMove,
                         fmt::format("The next move is number {}, not {}.", due.count, ply->count)};
        }
        if (game_.to_act() != seat_) return Error{ErrorCode::NotYourTurn, "It is your opponent's turn."};
        if (const auto* cell = std::get_if<Cell>(&action)) {
            const Legality legality = position_.legality(*cell);
            if (legality != Legality::Legal) return explain(position_, legality, *cell);
            if (game_.opening.is_over()) return std::nullopt;
        }
        if (auto refusal = game_.opening.check(position_, action))
            return Error{ErrorCode::NotAllowed, refusal->message};
        return std::nullopt;
    }

    [[nodiscard]] bool is_repeat(const OpeningAction& action, Ply ply) const {
        if (std::ranges::count(game_.opening_acts, OpeningAct{seat_, ply, action}) > 0) return true;
        const auto* cell = std::get_if<Cell>(&action);
        return cell != nullptr && ply > std::max(game_.opening_length(), game_.opening.length()) &&
               ply <= position_.ply() && game_.colours().side_of(seat_) == (ply.count % 2 == 1 ? Side::X : Side::O) &&
               position_.moves()[static_cast<std::size_t>(ply.count) - 1] == *cell;
    }

    [[nodiscard]] Millis time_after(const OpeningAction& action) const {
        return context_.movers_time() + (ends_turn(game_, action) ? increment_for(game_, game_.turns) : Millis{0});
    }

    [[nodiscard]] Decision grant(OfferKind what) const {
        if (what == OfferKind::Draw) return event::Ended{std::nullopt, Reason::Agreed, context_.movers_time()};
        if (what == OfferKind::Takeback) return take_back(context_, other(seat_));
        return StartRematch{};
    }

    const Context& context_;
    const Game& game_;
    const Position& position_;
    Seat seat_;
};

Decision decide_recovery(const Context& context, const command::Recover& recovery) {
    const Game& game = context.game;
    // Several servers may learn of one outage, and the first to act has made it good.
    const bool is_made_good = game.interrupted_at && *game.interrupted_at >= context.now;
    if (game.ending || is_made_good || (recovery.only_if_deserted && !context.is_deserted())) return NoChange{};
    return interruption(context);
}

Decision decide_cancellation(const Context& context, const command::Cancel& cancel) {
    if (context.game.ending) return game_over();
    const auto loser = cancel.loser ? context.game.seat_of(*cancel.loser) : std::nullopt;
    if (loser) return event::Ended{other(*loser), Reason::Abandoned, context.movers_time()};
    return event::Ended{std::nullopt, Reason::Aborted, context.movers_time()};
}

}  // namespace

Decision decide(const Context& context, const Actor& actor, const Command& command) {
    const auto by_anyone = [&]<class Kind>(const Kind& content) -> Decision {
        if constexpr (std::is_invocable_v<PlayerRules, Kind>) {
            const auto seat = context.game.seat_of(actor.player);
            if (!seat) return Error{ErrorCode::NotAPlayer, "You are not a player in that game."};
            if (!context.game.is_bot(*seat) && !context.presence(*seat).has_link(actor.link)) {
                return Error{ErrorCode::NotAPlayer, "A newer connection has taken over this player."};
            }
            return PlayerRules(context, *seat)(content);
        } else {
            return NoChange{};
        }
    };
    return std::visit(
        Overloaded{[&](const command::Recover& recovery) { return decide_recovery(context, recovery); },
                   [&](const command::Cancel& cancel) { return decide_cancellation(context, cancel); }, by_anyone},
        command);
}

event::TookBack take_back(const Context& context, Seat asker) {
    const Game& game = context.game;
    event::TookBack takeback{asker,
                             {game.time_left(Seat::First, context.now), game.time_left(Seat::Second, context.now)}};
    const Millis least =
        std::min<Millis>(std::chrono::seconds(1), game.start.settings.clock.value_or(TimeControl{}).initial);
    Seat mover = game.to_act();
    int turn = game.turns;
    do {
        mover = other(mover);
        Millis& left = takeback.left[mover];
        left = std::max(left - increment_for(game, --turn), std::min(left, least));
    } while (mover != asker);
    return takeback;
}

event::Started rematch_of(const Game& game) {
    event::Started start = game.start;
    std::swap(start.players.first, start.players.second);
    start.rematch_of = game.id;
    start.ratings.reset();
    return start;
}

}  // namespace inarow::games
