// One game, driven through the pure functions as its host drives it, but with time and presence passed in.
#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "server/games/consequences.hpp"
#include "server/games/decide.hpp"
#include "server/games/views.hpp"

namespace inarow::games {

using namespace std::chrono_literals;

inline event::Started two_people(const Settings& settings = {}) {
    return {.settings = settings,
            .players = {{.id = PlayerId{1}, .has_token = true}, {.id = PlayerId{2}, .has_token = true}}};
}

struct Table {
    static constexpr ServerId here{1};

    explicit Table(const event::Started& start = two_people()) : game(GameId{7}, start, {}, now) {
        for (const Seat seat : both_seats) {
            if (!game.is_bot(seat)) occupants[seat].presence.links = {link_of(seat)};
        }
    }

    static Link link_of(Seat seat) { return {here, ConnectionId{1 + static_cast<int>(seat)}}; }
    [[nodiscard]] Context context(ServerId server = here) const { return {game, occupants, limits, server, now}; }
    [[nodiscard]] message::Game view() const { return game_view(context()); }
    [[nodiscard]] std::optional<Result> result() const { return view().result; }
    [[nodiscard]] BySide<Millis> clocks() const { return view().clock.value().left; }

    /// Gives the refusal, if any.
    std::optional<ErrorCode> ask(Seat seat, const Command& command) {
        said.clear();
        if (!std::holds_alternative<command::Recover>(command)) store_what_is_due();
        last = decide(context(), {game.start.players[seat].id, link_of(seat)}, command);
        if (const auto* event = std::get_if<Event>(&last)) store(*event);
        store_what_is_due();
        const auto* refusal = std::get_if<message::Error>(&last);
        return refusal == nullptr ? std::nullopt : std::optional(refusal->code);
    }

    void play(std::initializer_list<const char*> cells) {
        for (const char* cell : cells) {
            if (ask(game.to_act(), request::Move{.at = *parse_cell(cell)})) throw std::logic_error(cell);
        }
    }

    void take_back(Seat asker) {
        if (ask(asker, request::Offer{.what = OfferKind::Takeback}) ||
            ask(other(asker), request::Accept{.what = OfferKind::Takeback})) {
            throw std::logic_error("the takeback was refused");
        }
    }

    void pass(Millis time) {
        now += time;
        store_what_is_due();
    }

    void leave(Seat seat) {
        occupants[seat] = {.away_since = now};
        store_what_is_due();
    }

    void come_back(Seat seat) {
        occupants[seat] = {.presence = {.links = {link_of(seat)}}};
        store_what_is_due();
    }

    /// The server dies with both connections, and is back after `downtime`.
    void restart(Millis downtime) {
        now += downtime;
        for (const Seat seat : both_seats) occupants[seat] = {{.is_lost = true}, now};
        ask(Seat::First, command::Recover{});
    }

    void store_what_is_due() {
        while (const auto event = due_event(context())) store(*event);
    }

    void store(const Event& event) {
        now += commit_time;
        const StampedEvent stamped{{}, event};
        const bool was_over = game.ending.has_value();
        const auto foreseen = was_over ? game.ending : ending_of(game, stamped);
        const Before before(game);
        apply(game, stamped, now);
        if (foreseen != game.ending) throw std::logic_error("ending_of disagrees with apply");
        if (!was_over) said = announce_event(context(), event, before);
    }

    Instant now = Instant{} + 24h;
    Millis commit_time{0};
    TimeLimits limits;
    Game game;
    BySeat<Occupant> occupants;
    Decision last;
    Announcements said;  ///< Of the latest event.
};

}  // namespace inarow::games
