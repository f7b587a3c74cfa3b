// A game as the protocol shows it. Views are a watcher's: `you` is filled in on sending.
#pragma once

#include <vector>

#include "protocol/messages.hpp"
#include "server/games/context.hpp"

namespace inarow::games {

message::Player player_view(const Participant& participant, const players::Profile& profile, bool online);
message::Game game_view(const Context& context);
message::Offer offer_view(const Game& game, Offer offer, OfferState state);

struct Audience {
    BySeat<bool> players;
    bool watchers = false;
};

struct Announcement {
    Audience to;
    Message message;
};

using Announcements = std::vector<Announcement>;

/// The little of the state before an event that its announcements depend on.
struct Before {
    explicit Before(const Game& game) : open_offers(game.open_offers), colours(game.colours()) {}

    std::vector<Offer> open_offers;
    Colours colours;
};

/// What is told of an event in an unfinished game, in order. The context is the one after it.
Announcements announce_event(const Context& context, const Event& event, const Before& before);

/// What is told when a seat's presence has changed from `before`.
Announcements announce_presence(const Context& context, Seat seat, const players::Presence& before);

}  // namespace inarow::games
