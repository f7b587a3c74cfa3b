// Whatever the server may send.
#pragma once

#include "protocol/admin.hpp"
#include "protocol/games.hpp"
#include "protocol/invitations.hpp"
#include "protocol/lobby.hpp"
#include "protocol/players.hpp"
#include "protocol/ratings.hpp"
#include "protocol/replies.hpp"
#include "protocol/reviews.hpp"
#include "protocol/tournaments.hpp"

namespace inarow {

using MessageVariant = codec::Joined<PlayersMessage, LobbyMessage, InvitationsMessage, GamesMessage, RatingsMessage,
                                     ReviewsMessage, TournamentsMessage, AdminMessage, CommonMessage>;

/// Copying and moving so large a variant takes over a second to compile, so that is done once, in messages.cpp.
struct Message : MessageVariant {
    using MessageVariant::MessageVariant;
    Message();
    Message(const Message& other);
    Message(Message&& other) noexcept;
    Message& operator=(const Message& other);
    Message& operator=(Message&& other) noexcept;
    ~Message();
};

}  // namespace inarow
