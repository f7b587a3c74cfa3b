#include "server/session/decide.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/overloaded.hpp"
#include "protocol/words.hpp"

namespace inarow {
namespace {

using message::Error;

Error game_over() {
    return {ErrorCode::GameOver, "The game is over."};
}

Error cannot_offer(std::string why) {
    return {ErrorCode::CannotOffer, std::move(why)};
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

Side side_at(Ply ply) {
    return ply.count % 2 == 1 ? Side::X : Side::O;
}

/// Decides for one seated player.
class PlayerRules {
public:
    PlayerRules(const Session& session, Side side, const Link& link, const Circumstances& circumstances)
        : session_(session), position_(session.position), side_(side), link_(link), circumstances_(circumstances) {}

    Decision operator()(const command::Move& move) const {
        if (is_repeat(move)) return NoChange{};
        if (session_.result) return game_over();
        const Ply due = position_.ply().next();
        if (move.ply && *move.ply != due) {
            return Error{ErrorCode::StaleMove,
                         fmt::format("The next move is number {}, not {}.", due.count, move.ply->count)};
        }
        if (position_.turn() != side_) return Error{ErrorCode::NotYourTurn, "It is your opponent's turn."};
        if (const Legality legality = position_.legality(move.at); legality != Legality::Legal) {
            return explain(legality, move.at);
        }
        return event::Moved{move.at, movers_time() + session_.settings.clock.value_or(TimeControl{}).increment};
    }

    Decision operator()(const command::Resign&) const {
        if (session_.result) return game_over();
        return event::Ended{other(side_), Reason::Resign, movers_time()};
    }

    Decision operator()(const command::Offer& offer) const {
        const OfferKind what = offer.what;
        const bool rematch = what == OfferKind::Rematch;
        if (!rematch && session_.result) return game_over();
        if (rematch && !session_.result) return cannot_offer("A rematch can be offered once the game is over.");
        if (session_.rematched) return cannot_offer("This game already has its rematch.");
        if (stands({side_, what})) return NoChange{};
        if (what != OfferKind::Takeback && stands({other(side_), what})) return grant(what);
        if (what == OfferKind::Takeback && !has_moved()) return cannot_offer("You have no move to take back.");
        const Links links = rematch ? circumstances_.whereabouts : session_.links();
        if (!links[other(side_)] && !session_.seats[other(side_)].player.bot) {
            return cannot_offer("Your opponent has gone.");
        }
        if (std::ranges::count(session_.declined_offers, Offer{side_, what}) > 0) {
            return cannot_offer(rematch ? "Your opponent has declined a rematch."
                                        : "That offer was declined; you can repeat it after your next move.");
        }
        if (session_.offers_made >= max_offers_per_game) {
            return cannot_offer(fmt::format("{} offers have been made in this game.", max_offers_per_game));
        }
        return event::Offered{side_, what, rematch ? links : Links{}};
    }

    Decision operator()(const command::Accept& answer) const {
        if (!stands({other(side_), answer.what})) return no_such_offer(answer.what);
        return grant(answer.what);
    }

    Decision operator()(const command::Decline& answer) const {
        if (!stands({other(side_), answer.what})) return no_such_offer(answer.what);
        return event::Declined{other(side_), answer.what};
    }

    Decision operator()(const command::Return& arrival) const {
        if (session_.result) return NoChange{};
        return event::Returned{side_, link_, arrival.name};
    }

    Decision operator()(const command::Say&) const { return NoChange{}; }

private:
    [[nodiscard]] Millis movers_time() const { return session_.time_left(position_.turn(), circumstances_.now); }
    [[nodiscard]] Ply opening_length() const { return {static_cast<int>(session_.settings.opening.size())}; }

    [[nodiscard]] bool is_repeat(const command::Move& move) const {
        return move.ply && *move.ply > opening_length() && *move.ply <= position_.ply() &&
               side_at(*move.ply) == side_ &&
               position_.moves()[static_cast<std::size_t>(move.ply->count) - 1] == move.at;
    }

    [[nodiscard]] bool has_moved() const {
        const Ply own_last{position_.ply().count - (position_.turn() == side_ ? 1 : 0)};
        return own_last > opening_length();
    }

    /// A server that dies cannot log its players' leaving, so a rematch offer also needs both still where they were.
    [[nodiscard]] bool stands(Offer offer) const {
        return session_.is_open(offer) &&
               (offer.what != OfferKind::Rematch || session_.links() == circumstances_.whereabouts);
    }

    [[nodiscard]] Decision grant(OfferKind what) const {
        if (what == OfferKind::Draw) return event::Ended{std::nullopt, Reason::Agreed, movers_time()};
        if (what == OfferKind::Takeback) return event::TookBack{other(side_), movers_time()};
        return StartRematch{};
    }

    static Error no_such_offer(OfferKind what) {
        return {ErrorCode::NoSuchOffer, fmt::format("Your opponent has no {} offer open.", word_for(what))};
    }

    [[nodiscard]] Error explain(Legality legality, Cell cell) const {
        if (legality == Legality::OffBoard) {
            const Rules& rules = position_.rules();
            return {ErrorCode::OffBoard, fmt::format("That cell is off the board, which runs from a1 to {}.",
                                                     to_string(Cell{rules.rows - 1, rules.cols - 1}))};
        }
        if (legality == Legality::Occupied) {
            return {ErrorCode::Occupied, fmt::format("The cell {} is taken.", to_string(cell))};
        }
        const Foul foul = *position_.foul(cell);
        return {.code = ErrorCode::Forbidden,
                .message = fmt::format("In renju x may not play {}: it makes {}.", to_string(cell), describe(foul)),
                .rule = foul};
    }

    const Session& session_;
    const Position& position_;
    Side side_;
    const Link& link_;
    const Circumstances& circumstances_;
};

Decision decide_leaving(const Session& session, const Link& link, Instant now) {
    if (session.result && session.open_offers.empty()) return NoChange{};
    for (const Side side : both_sides) {
        if (session.seats[side].link == link) return event::Left{side, session.time_left(session.position.turn(), now)};
    }
    return NoChange{};
}

Decision decide_recovery(const Session& session, const command::Recover& recovery) {
    if (session.result) return NoChange{};
    event::Interrupted interruption;
    for (const Side side : both_sides) {
        const auto& link = session.seats[side].link;
        interruption.lost[side] = link && recovery.roster.is_dead(link->server);
    }
    // With nobody connected, the server that died is the one that they would have come back to.
    const bool deserted = !session.seats.x.link && !session.seats.o.link;
    if (recovery.certain || deserted || interruption.lost.x || interruption.lost.o) return interruption;
    return NoChange{};
}

}  // namespace

Decision decide(const Session& session, const Actor& actor, const Command& command,
                const Circumstances& circumstances) {
    const auto as_player = [&](const auto& request) -> Decision {
        const auto side = session.side_of(actor.player);
        if (!side) return Error{ErrorCode::NotAPlayer, "You are not a player in that game."};
        if (actor.link.epoch < session.seats[*side].epoch) {
            return Error{ErrorCode::NotAPlayer, "A newer connection has taken over this player."};
        }
        return PlayerRules(session, *side, actor.link, circumstances)(request);
    };
    return std::visit(
        Overloaded{[&](const command::Leave&) { return decide_leaving(session, actor.link, circumstances.now); },
                   [&](const command::Recover& recovery) { return decide_recovery(session, recovery); },
                   [](const command::Look&) -> Decision { return NoChange{}; },
                   [](const command::Unwatch&) -> Decision { return NoChange{}; },
                   [](const command::Tick&) -> Decision { return NoChange{}; }, as_player},
        command);
}

event::Started rematch_of(const Session& session) {
    return {.settings = session.settings,
            .players = {session.seats.o.player, session.seats.x.player},
            .links = {session.seats.o.link, session.seats.x.link},
            .listed = session.listed,
            .rematch_of = session.id};
}

}  // namespace inarow
