#include "server/migration/convert_log.hpp"

#include "server/migration/format1.hpp"
#include "server/platform/db/failures.hpp"

namespace inarow::migration {
namespace {

namespace event = games::event;
using games::Seat;

/// In format 1 the first seat always held x.
Seat seat_of(int side) {
    return side == 0 ? Seat::First : Seat::Second;
}

event::Started convert_start(const format1::Start& old) {
    event::Started start{.is_listed = old.listed, .seed = old.seed};
    start.settings.rules = {static_cast<Variant>(old.variant), old.rows, old.cols, old.k};
    if (const auto& clock = old.initial_and_increment)
        start.settings.clock = {Millis((*clock)[0]), Millis((*clock)[1])};
    for (const format1::Cell cell : old.opening) start.settings.opening.push_back({cell.row, cell.col});
    for (int side = 0; const format1::Player& player : old.players) {
        games::Participant& participant = start.players[seat_of(side++)];
        participant = {.id = PlayerId{player.id}, .has_token = player.can_return};
        if (player.bot) participant.bot = static_cast<Level>(*player.bot);
    }
    if (old.rematch_of) start.rematch_of = GameId{*old.rematch_of};
    return start;
}

/// Comings and goings are dropped unless they ended the game. What else they did, which was to withdraw offers and to
/// restart a turn, is done again by the interruption that every unfinished game gets when a server takes it up.
std::optional<games::Event> convert_event(const games::Game& game, const format1::Event& old) {
    const Seat seat = seat_of(old.side.value_or(0));
    const Millis left(old.left);
    const auto ends_by_leaving = [&](Seat absent) { return !game.ending && !game.start.players[absent].has_token; };
    switch (old.kind) {
        case format1::Kind::Moved:
            return event::Moved{{old.at.row, old.at.col}, left};
        case format1::Kind::Ended:
            return event::Ended{old.side ? std::optional(seat) : std::nullopt, static_cast<Reason>(old.reason), left};
        case format1::Kind::Offered:
            return event::Offered{seat, static_cast<OfferKind>(old.offer_kind)};
        case format1::Kind::Declined:
            return event::Declined{seat, static_cast<OfferKind>(old.offer_kind)};
        case format1::Kind::TookBack: {
            event::TookBack takeback{seat, {game.seats.first.left, game.seats.second.left}};
            takeback.left[game.to_act()] = left;
            return takeback;
        }
        case format1::Kind::Rematched:
            return event::Rematched{GameId{old.next_game}};
        case format1::Kind::Left:
            if (ends_by_leaving(seat)) return event::Ended{other(seat), Reason::Abandoned, left};
            break;
        case format1::Kind::Interrupted:
            if ((old.lost[0] && ends_by_leaving(Seat::First)) || (old.lost[1] && ends_by_leaving(Seat::Second))) {
                return event::Ended{std::nullopt, Reason::Aborted, game.seats[game.to_act()].left};
            }
            break;
        case format1::Kind::Started:
        case format1::Kind::Returned:
            break;
    }
    return std::nullopt;
}

}  // namespace

ConvertedLog convert_log(GameId id, std::span<const std::string> old_events) {
    if (old_events.empty()) throw Damaged("its log is empty");
    const format1::Event first = format1::decode_event(old_events.front());
    const games::StampedEvent start{WallTime(Millis(first.stamp)), convert_start(first.start)};
    auto game = games::replay(id, {&start, 1}, {}, {});
    if (!game) throw Damaged("its start is impossible");

    ConvertedLog log{{encode_event(start, id, games::LogPosition{0})}};
    for (const std::string& bytes : old_events.subspan(1)) {
        const format1::Event old = format1::decode_event(bytes);
        const auto event = convert_event(*game, old);
        if (!event) continue;
        if (!can_apply(*game, *event)) throw Damaged("its log is no possible game");
        const games::StampedEvent stamped{WallTime(Millis(old.stamp)), *event};
        log.events.push_back(encode_event(stamped, id, game->length));
        games::apply(*game, stamped, {});
    }
    log.summary = summary_of(*game);
    return log;
}

}  // namespace inarow::migration
