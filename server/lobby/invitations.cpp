#include "server/lobby/invitations.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "server/games/tables.hpp"
#include "server/players/tables.hpp"

namespace inarow::lobby {
namespace {

constexpr std::chrono::hours invitation_life{24};
constexpr int max_open_invitations = 10;
constexpr std::size_t max_waiting_guests = 16;

using Answer = std::variant<message::Error, NamedInvitation>;

/// Each connection makes its own message of this, since the link depends on where it reached the server.
struct InvitationChanged {
    static constexpr std::string_view kind = "invitation changed";
    NamedInvitation invitation;
    std::vector<ConnectionId> connections;

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &InvitationChanged::invitation}, Tag{2, &InvitationChanged::connections});
    }
};

Reply to_reply(const Answer& answer, const Connection& connection) {
    if (const auto* refusal = std::get_if<message::Error>(&answer)) return *refusal;
    return std::get<NamedInvitation>(answer).view(connection.site());
}

message::Error no_such_invitation(std::string_view room) {
    return {ErrorCode::NoSuchRoom, fmt::format("No invitation has the code {}.", room)};
}

/// Tells every connection of the maker and the addressee, but for the one that gets it as a reply.
NamedInvitation announce(Transaction& transaction, const Invitation& invitation, std::optional<Link> requester) {
    NamedInvitation named = with_names(transaction.sql(), invitation);
    std::map<ServerId, std::vector<ConnectionId>> connections;
    for (const auto player : {std::optional(invitation.maker), invitation.addressee}) {
        if (!player) continue;
        for (const Link& link : players::read_presence(transaction, *player).links) {
            if (link != requester) connections[link.server].push_back(link.connection);
        }
    }
    for (auto& [server, ids] : connections) transaction.send(server, InvitationChanged{named, std::move(ids)});
    return named;
}

NamedInvitation close_invitation(Transaction& transaction, Invitation invitation, InvitationState state,
                                 std::optional<Link> requester = {}) {
    transaction.lock({room_named(invitation.room).lock(), players::lock_of(invitation.maker),
                      players::lock_of(invitation.addressee.value_or(invitation.maker))});
    invitation.state = state;
    store_closed(transaction, invitation);
    return announce(transaction, invitation, requester);
}

/// One whose time is up expires now, if the chore has not seen to that yet.
std::optional<Invitation> find_invitation(Transaction& transaction, std::string_view room) {
    // Without the lock, an answer could follow the news of a later change from another server.
    transaction.lock({room_named(room).lock()});
    auto invitation = read_invitation(transaction.sql(), room);
    if (!invitation || !invitation->is_open() || transaction.now() < invitation->expires_at) return invitation;
    return close_invitation(transaction, *invitation, InvitationState::Expired).invitation;
}

InvitationState state_if_refused_by(const Invitation& invitation, PlayerId player) {
    return player == invitation.maker ? InvitationState::Withdrawn : InvitationState::Declined;
}

bool is_within_reach(Transaction& transaction, PlayerId player) {
    return std::ranges::any_of(players::read_presence(transaction, player).links,
                               [&](const Link& link) { return transaction.is_reachable(link.server); });
}

bool has_room_for_game(Transaction& transaction, PlayerId player) {
    return games::unfinished_games(transaction.sql(), player).size() < games::max_games_per_player;
}

void note_change(Transaction& transaction, const players::Presence& presence, players::Change change) {
    const PlayerId player = presence.player;
    if (presence.profile.standing != players::Standing::Good) {
        for (const Invitation& invitation : open_invitations(transaction, player))
            close_invitation(transaction, invitation, state_if_refused_by(invitation, player));
    } else if (!presence.is_online()) {
        unlist_invitations(transaction, player);
    } else if (change == players::Change::Profile && has_listed_invitation(transaction, player)) {
        publish(transaction, lobby_topic);
    }
}

/// `invitation` lacks only its addressee.
Answer make_invitation(Transaction& transaction, Invitation invitation, const std::optional<std::string>& to,
                       const Visitor& maker, const std::string& address) {
    if (auto refusal = players::Players::admit(transaction, maker)) return *refusal;
    if (auto refusal = check_account(transaction, maker.player, invitation.settings)) return *refusal;
    if (to) {
        invitation.addressee = players::find_by_handle(transaction.sql(), *to);
        if (invitation.addressee) transaction.lock({players::lock_of(*invitation.addressee)});
        if (!invitation.addressee ||
            players::read_profile(transaction.sql(), *invitation.addressee).standing != players::Standing::Good) {
            return message::Error{ErrorCode::NoSuchPlayer,
                                  fmt::format("No player has the handle {}.", codec::quote(*to))};
        }
        if (invitation.addressee == maker.player) {
            return message::Error{ErrorCode::BadRequest, "You cannot invite yourself.", "to"};
        }
    }
    if (std::ranges::count(open_invitations(transaction, maker.player), maker.player, &Invitation::maker) >=
        max_open_invitations) {
        return message::Error{
            ErrorCode::TooManyGames,
            fmt::format("A player may have {} open invitations; withdraw one first.", max_open_invitations)};
    }
    if (!waits_at(transaction, room_named(invitation.room)).empty() || !add_invitation(transaction, invitation)) {
        return code_in_use();
    }
    players::keep_player(transaction.sql(), maker.player);
    if (invitation.is_public) list_invitation(transaction, invitation, address);
    return announce(transaction, invitation, maker.link);
}

}  // namespace

Invitations::Invitations(const Limits& limits, Router& router, Store& store, players::Players& players,
                         games::Repository& games, games::Sessions& sessions)
    :  // Each stays stored for days, so an address may make far fewer of them than other requests.
      making_({limits.requests_per_second / 50, limits.address_rate().burst}, "--rate-limit"),
      store_(store),
      games_(games),
      sessions_(sessions) {
    router.on<request::Invite>(std::bind_front(&Invitations::invite, this));
    router.on<request::Invitation>(std::bind_front(&Invitations::show, this));
    router.on<request::Withdraw>(std::bind_front(&Invitations::withdraw, this));
    players.on_arrival.add(std::bind_front(&Invitations::greet, this));
    players.on_changed.add(note_change);

    store.on_mail<InvitationChanged>([&router](const InvitationChanged& changed) {
        for (const ConnectionId id : changed.connections) {
            router.post(id, [named = changed.invitation](Connection& connection) {
                connection.send(encode_message(named.view(connection.site())));
            });
        }
    });
    store.prune_with(prune_invitations);
    store.every(std::chrono::seconds(1), [](Transaction& transaction) {
        return expire_invitations(transaction, [&](const Invitation& invitation) {
            close_invitation(transaction, invitation, InvitationState::Expired);
        });
    });
}

Async<Reply> Invitations::invite(Connection& connection, request::Invite invite) {
    players::require_hello(connection);
    sessions_.check_room_for_game(connection);
    constexpr double cells_as_large_as_the_rest = 32;
    const double cost = 1 + (static_cast<double>(invite.settings.opening.size()) / cells_as_large_as_the_rest);
    if (const auto wait = making_.charge(connection.address(), connection.arrived(), cost)) {
        co_return rate_limited("Too many invitations have been made from this address.", *wait);
    }
    const Visitor maker = players::Players::visitor_of(connection);
    Invitation invitation{.room = new_room_code(invitation_code_length),
                          .maker = maker.player,
                          .is_public = invite.is_public,
                          .side = invite.side,
                          .settings = invite.settings};
    const Answer answer = co_await store_.transact(connection.loop(), [&](Transaction& transaction) {
        invitation.expires_at = transaction.now() + invitation_life;
        return make_invitation(transaction, invitation, invite.to, maker, connection.address());
    });
    co_return to_reply(answer, connection);
}

Async<Reply> Invitations::show(Connection& connection, request::Invitation request) {
    connection.check_guesses();
    const Answer answer = co_await store_.transact(connection.loop(), [&](Transaction& transaction) -> Answer {
        const auto invitation = find_invitation(transaction, request.room);
        if (!invitation) return no_such_invitation(request.room);
        return with_names(transaction.sql(), *invitation);
    });
    co_return to_reply(answer, connection);
}

Async<Reply> Invitations::withdraw(Connection& connection, request::Withdraw request) {
    connection.check_guesses();
    const Visitor who = players::Players::visitor_of(connection);
    const Answer answer = co_await store_.transact(connection.loop(), [&](Transaction& transaction) -> Answer {
        if (auto refusal = players::Players::admit(transaction, who)) return *refusal;
        const auto invitation = find_invitation(transaction, request.room);
        if (!invitation) return no_such_invitation(request.room);
        if (!invitation->is_open()) return explain(WaitEnded::Cause::InvitationClosed);
        if (who.player != invitation->maker && who.player != invitation->addressee) {
            return message::Error{ErrorCode::NotInvited, "That invitation is neither yours nor addressed to you."};
        }
        return close_invitation(transaction, *invitation, state_if_refused_by(*invitation, who.player), who.link);
    });
    co_return to_reply(answer, connection);
}

std::optional<Seating> Invitations::accept(Transaction& transaction, const Ask& ask) {
    const auto invitation = find_invitation(transaction, ask.room);
    if (!invitation) return std::nullopt;
    if (auto refusal = find_obstacle(*invitation, ask)) return *refusal;
    if (auto refusal = check_account(transaction, ask.who.player, invitation->settings)) return *refusal;

    Wait guest{Wait::Role::Invitee, room_named(ask.room), ask.who, invitation->settings, ask.side};
    transaction.lock({players::lock_of(invitation->maker)});
    if (is_within_reach(transaction, invitation->maker)) {
        if (!has_room_for_game(transaction, invitation->maker)) return explain(WaitEnded::Cause::MakerBusy);
        start(transaction, *invitation, guest);
        return Seated{};
    }
    if (waits_at(transaction, guest.place).size() >= max_waiting_guests) {
        return message::Error{ErrorCode::NoSuchRoom, "Too many others wait for the maker of that invitation."};
    }
    add_wait(transaction, guest);
    return guest;
}

void Invitations::start(Transaction& transaction, Invitation invitation, const Wait& guest) {
    const Side lot = random_bits() % 2 == 0 ? Side::X : Side::O;
    invitation.game = start_game(transaction, games_, game_from(invitation, guest, lot));
    close_invitation(transaction, std::move(invitation), InvitationState::Started);
}

void Invitations::greet(Transaction& transaction, players::Arrival& arrival) {
    std::vector<NamedInvitation> open;
    for (const Invitation& invitation : open_invitations(transaction, arrival.player))
        open.push_back(with_names(transaction.sql(), invitation));
    if (open.empty()) return;
    arrival.greetings.emplace_back([this, player = arrival.player, open = std::move(open)](Connection& connection) {
        for (const NamedInvitation& named : open) connection.send(encode_message(named.view(connection.site())));
        if (open.front().invitation.maker != player) return;
        // In a job of its own, a game starts after the welcome and is not also among those that the welcome lists.
        store_.submit_until_done(
            [this, player, address = connection.address()](Transaction& later) { take_up(later, player, address); });
    });
}

void Invitations::take_up(Transaction& transaction, PlayerId maker, const std::string& address) {
    transaction.lock({players::lock_of(maker)});
    if (!is_within_reach(transaction, maker)) return;
    for (const Invitation& invitation : open_invitations(transaction, maker)) {
        if (invitation.maker != maker) continue;
        const Place room = room_named(invitation.room);
        if (const std::vector<Wait> guests = waits_at(transaction, room); !guests.empty()) {
            if (has_room_for_game(transaction, maker)) {
                start(transaction, invitation, guests.front());
                continue;
            }
            empty_room(transaction, room, WaitEnded::Cause::MakerBusy);
        }
        if (invitation.is_public) list_invitation(transaction, invitation, address);
    }
}

}  // namespace inarow::lobby
