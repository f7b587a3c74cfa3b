// The life of an invitation: its requests, its maker's coming and going, and its end.
#pragma once

#include "server/games/sessions.hpp"
#include "server/lobby/invitation_tables.hpp"
#include "server/lobby/waits.hpp"

namespace inarow::lobby {

class Invitations {
public:
    Invitations(const Limits& limits, Router& router, Store& store, players::Players& players, games::Repository& games,
                games::Sessions& sessions);

    /// Gives none if the room is no invitation's. The caller has admitted the asker.
    std::optional<Seating> accept(Transaction& transaction, const Ask& ask);

private:
    Async<Reply> invite(Connection& connection, request::Invite invite);
    Async<Reply> show(Connection& connection, request::Invitation request);
    Async<Reply> withdraw(Connection& connection, request::Withdraw request);

    void greet(Transaction& transaction, players::Arrival& arrival);
    /// Starts the games that guests have waited for, and puts the other public invitations back in the lobby.
    void take_up(Transaction& transaction, PlayerId maker, const std::string& address);
    void start(Transaction& transaction, Invitation invitation, const Wait& guest);

    AddressRate making_;
    Store& store_;
    games::Repository& games_;
    games::Sessions& sessions_;
};

}  // namespace inarow::lobby
