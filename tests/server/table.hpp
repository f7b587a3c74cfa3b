// A session with its log, driven as the server drives it but with time passed in.
#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "server/session/decide.hpp"
#include "server/session/views.hpp"

namespace inarow::test {

using namespace std::chrono_literals;

inline constexpr ServerId here{1};

inline Link link_of(Side side, int epoch = 0) {
    return {here, ConnectionId{(10 * epoch) + static_cast<int>(side)}, Epoch{epoch}};
}

inline event::Started two_people(const Settings& settings = {}) {
    return {.settings = settings,
            .players = {{PlayerId{1}, "Ann", {}, true}, {PlayerId{2}, "Bo", {}, true}},
            .links = {link_of(Side::X), link_of(Side::O)}};
}

struct Table {
    explicit Table(const event::Started& start = two_people())
        : session(GameId{7}, start, now), whereabouts(start.links) {}

    /// The refusal, if any.
    std::optional<ErrorCode> ask(Side side, const Command& command, int epoch = 0) {
        said.clear();
        if (!std::holds_alternative<command::Recover>(command)) {
            if (const auto ending = overdue(session, limits, here, now)) store(*ending);
        }
        last = decide(session, {session.seats[side].player.id, link_of(side, epoch)}, command, {now, whereabouts});
        if (const auto* event = std::get_if<Event>(&last)) store(*event);
        const auto* refusal = std::get_if<message::Error>(&last);
        return refusal == nullptr ? std::nullopt : std::optional(refusal->code);
    }

    void play(std::initializer_list<const char*> cells) {
        for (const char* cell : cells) {
            if (ask(session.position.turn(), command::Move{*parse_cell(cell)})) throw std::logic_error(cell);
        }
    }

    void pass(Millis time) {
        now += time;
        ask(Side::X, command::Tick{});
    }

    void store(const Event& event) {
        now += commit_time;
        const bool foreseen = ends_game(session, event);
        const Before before(session);
        apply(session, event, now);
        if (foreseen != (session.result && !before.over)) throw std::logic_error("ends_game disagrees with apply");
        said = announcements(session, event, before, limits, now);
    }

    Instant now = Instant{} + 24h;
    Millis commit_time{0};
    TimeLimits limits;
    Session session;
    Links whereabouts;
    Decision last;
    std::vector<Announcement> said;
};

}  // namespace inarow::test
