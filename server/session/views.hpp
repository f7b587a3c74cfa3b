// A session as the protocol shows it. Views are a watcher's: `you` is filled in on sending.
#pragma once

#include <vector>

#include "protocol/messages.hpp"
#include "server/session/deadlines.hpp"
#include "server/session/session.hpp"

namespace inarow {

message::Game game_view(const Session& session, const TimeLimits& limits, Instant now);
message::Summary summary_view(const Session& session);

struct Audience {
    BySide<bool> players;
    bool watchers = false;
};

struct Announcement {
    Audience to;
    Message message;
};

/// The little of the state before an event that its announcements depend on.
struct Before {
    explicit Before(const Session& session)
        : open_offers(session.open_offers),
          away{session.seats.x.away(), session.seats.o.away()},
          over(session.result.has_value()) {}

    std::vector<Offer> open_offers;
    BySide<bool> away;
    bool over;
};

/// What an event's audience is told, in order. `session` is the state after it.
std::vector<Announcement> announcements(const Session& session, const Event& event, const Before& before,
                                        const TimeLimits& limits, Instant now);

}  // namespace inarow
