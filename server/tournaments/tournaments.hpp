// Organizing, entering and directing tournaments. This class answers the requests, and joins the feature's parts.
#pragma once

#include "server/tournaments/director.hpp"
#include "server/tournaments/feed.hpp"
#include "server/tournaments/routes.hpp"

namespace inarow::tournaments {

class Tournaments {
public:
    Tournaments(const games::Config& config, const Limits& limits, const EventLoops& loops, Router& router,
                HttpRouter& routes, Store& store, Reader& reader, Metrics& metrics, players::Players& players,
                games::Games& games);

private:
    using Change = std::function<Objection(Edit&, const players::Visitor&)>;

    Async<Reply> organize(Connection& connection, request::Organize request);
    Async<Reply> enter(Connection& connection, request::Enter request);
    Async<Reply> leave(Connection& connection, request::Leave request);
    Async<Reply> show(Connection& connection, request::Tournament request);
    Async<Reply> direct(Connection& connection, request::Direct request);

    Objection create(Transaction& transaction, TournamentId id, const request::Organize& request,
                     const players::Visitor& organizer, const std::string& address);
    /// Makes the change for the connection's player.
    Async<Objection> apply(Connection& connection, TournamentId id, const Change& change);
    /// Visits the unfinished tournaments that the player has a part in, and passes over any that is damaged.
    void for_each_part(Transaction& transaction, PlayerId player, const std::function<void(Edit&)>& visit);

    bool limits_addresses_;
    AddressRate organizing_;
    Store& store_;
    Mirrors mirrors_;
    Director director_;
    Feed feed_;
    Routes routes_;
};

}  // namespace inarow::tournaments
