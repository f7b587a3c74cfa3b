#include "server/tournaments/tournaments.hpp"

#include <fmt/format.h>

#include "protocol/words.hpp"
#include "server/players/tables.hpp"
#include "server/tournaments/entries.hpp"
#include "server/tournaments/results.hpp"

namespace inarow::tournaments {
namespace {

using players::Visitor;

constexpr int max_unfinished_by_organizer = 5;
constexpr int max_unfinished_from_address = 20;

void tell_other_connections(Transaction& transaction, const Visitor& who, TournamentId id) {
    for (const players::ConnectionRow& other : players::read_connections(transaction, who.player)) {
        if (other.link != who.link) transaction.send(other.link.server, PartTaken{other.link.connection, id});
    }
}

Objection check_start_time(std::optional<WallTime> starts_at, WallTime now) {
    // A form that has only minutes means "now" by the present one.
    if (starts_at && *starts_at < now - std::chrono::minutes(1)) {
        return message::Error{ErrorCode::BadRequest,
                              fmt::format("'starts_at' has passed: it is now {}.", to_rfc3339(now)), "starts_at"};
    }
    if (starts_at && *starts_at > now + std::chrono::days(366))
        return message::Error{ErrorCode::BadRequest, "'starts_at' must be within a year.", "starts_at"};
    return std::nullopt;
}

message::Error too_many_unfinished(std::string_view who, int most) {
    return {ErrorCode::TooManyGames,
            fmt::format("{} may have {} unfinished tournaments; finish one first.", who, most)};
}

Tournament new_tournament(TournamentId id, const request::Organize& request, PlayerId organizer, WallTime now) {
    const bool is_ladder = request.system == PairingSystem::Ladder;
    return {.id = id,
            .name = request.name,
            .system = request.system,
            .settings = request.settings,
            .organizer = organizer,
            .rounds_asked = request.rounds.value_or(0),
            .games = request.games,
            .is_public = request.is_public,
            .has_list = request.entrants.has_value(),
            .starts_at = request.starts_at,
            .break_time = request.break_time.value_or(is_ladder ? Millis{0} : usual_break),
            .created_at = now};
}

/// An action that finds its own outcome changes nothing, so each is safe to send twice.
Objection carry_out(Edit& edit, const request::Direct& request) {
    using enum TournamentState;
    Tournament& tournament = edit.tournament;
    message::Error out_of_place{ErrorCode::NotAllowed,
                                fmt::format("The action {} does not go with a tournament that is {}.",
                                            word_for(request.action), word_for(tournament.state))};
    switch (request.action) {
        case DirectAction::Start:
            if (!tournament.is(Open)) return tournament.is(Running) ? Objection{} : out_of_place;
            if (!tournament.can_start())
                return message::Error{ErrorCode::NotAllowed, "It takes two entrants to start."};
            edit.start();
            break;
        case DirectAction::Pause:
            if (!tournament.is(Running)) return tournament.is(Paused) ? Objection{} : out_of_place;
            tournament.state = Paused;
            break;
        case DirectAction::Resume:
            if (!tournament.is(Paused)) return tournament.is(Running) ? Objection{} : out_of_place;
            tournament.state = Running;
            edit.wake_director(edit.now());
            break;
        case DirectAction::Finish:
            if (tournament.is(Finished)) return std::nullopt;
            edit.finish();
            break;
        case DirectAction::Remove:
            if (tournament.is(Finished)) return out_of_place;
            if (withdraw(edit, *request.player, EntrantStatus::Removed)) return std::nullopt;
            return message::Error{ErrorCode::NoSuchPlayer, "No entrant has that id.", "player"};
        case DirectAction::Correct:
            if (auto objection = correct_result(edit, *request.game, {request.points[0], request.points[1]}))
                return objection;
            break;
    }
    edit.save();
    return std::nullopt;
}

}  // namespace

Tournaments::Tournaments(const games::Config& config, const Limits& limits, const EventLoops& loops, Router& router,
                         HttpRouter& routes, Store& store, Reader& reader, Metrics& metrics, players::Players& players,
                         games::Games& games)
    : limits_addresses_(limits.sockets_per_address > 0),
      // Each stays stored, so an address may make far fewer of them than other requests.
      organizing_(limits.unless_lifted({1.0 / 10, 100})),
      store_(store),
      mirrors_(store),
      director_(config, *loops.back(), store, reader, metrics, mirrors_, games),
      feed_(loops, router, store, reader, mirrors_),
      routes_(limits, routes, reader, mirrors_) {
    router.on<request::Organize>(std::bind_front(&Tournaments::organize, this));
    router.on<request::Enter>(std::bind_front(&Tournaments::enter, this));
    router.on<request::Leave>(std::bind_front(&Tournaments::leave, this));
    router.on<request::Tournament>(std::bind_front(&Tournaments::show, this));
    router.on<request::Direct>(std::bind_front(&Tournaments::direct, this));

    store.on_mail<PartTaken>([this, &router](PartTaken mail) {
        router.post(mail.connection,
                    [this, mail](Connection& connection) { feed_.subscribe(connection, mail.tournament); });
    });
    players.on_arrival.add([this](Transaction& transaction, players::Arrival& arrival) {
        for_each_part(transaction, arrival.player, [&](Edit& edit) {
            note_arrival(edit, arrival.player);
            arrival.greetings.emplace_back(
                [this, id = edit.tournament.id](Connection& connection) { feed_.subscribe(connection, id); });
        });
    });
    players.on_new_profile.add([this](Transaction& transaction, PlayerId player, const players::Profile& profile) {
        touch_tournaments_of(transaction, player);
        if (profile.standing != players::Standing::Good)
            for_each_part(transaction, player, [&](Edit& edit) { expel(edit, player); });
    });
    if (!config.keep_finished) return;
    store.prune_with([kept = *config.keep_finished](Transaction& transaction, const PruningRound& round) {
        return prune_tournaments(transaction, round.now - kept, round.portion);
    });
}

void Tournaments::for_each_part(Transaction& transaction, PlayerId player, const std::function<void(Edit&)>& visit) {
    for (const TournamentId id : active_parts(transaction.sql(), player)) {
        try {
            if (auto edit = Edit::open(transaction, director_.queue(), id)) visit(*edit);
        } catch (const Damaged& damage) {
            report_failure(fmt::format("tournament {} is passed over", to_string(id)), damage);
        }
    }
}

Async<Reply> Tournaments::organize(Connection& connection, request::Organize request) {
    players::require_full_token(connection);
    if (auto objection = check_start_time(request.starts_at, connection.loop().wall_now())) co_return *objection;
    if (const auto wait = organizing_.charge(connection.address(), connection.arrived()))
        co_return rate_limited("Too many tournaments have been organized from this address.", *wait);
    const Visitor organizer = players::Players::visitor_of(connection);
    const TournamentId id{random_bits() >> (64 - tournament_id_bits)};
    const Objection objection = co_await store_.transact(
        connection.loop(),
        [&](Transaction& transaction) { return create(transaction, id, request, organizer, connection.address()); },
        Priority::Low);
    if (objection) co_return *objection;
    co_return co_await feed_.read(connection, id);
}

Objection Tournaments::create(Transaction& transaction, TournamentId id, const request::Organize& request,
                              const Visitor& organizer, const std::string& address) {
    Sql& sql = transaction.sql();
    if (auto objection = players::Players::admit(transaction, organizer)) return objection;
    if (auto objection = check_account(request.settings, players::read_profile(sql, organizer.player)))
        return objection;
    if (count_unfinished_by(sql, organizer.player) >= max_unfinished_by_organizer)
        return too_many_unfinished("An organizer", max_unfinished_by_organizer);
    transaction.lock({lock_key("address", address)});
    if (limits_addresses_ && count_unfinished_from(sql, address) >= max_unfinished_from_address)
        return too_many_unfinished("One address", max_unfinished_from_address);
    if (auto objection = check_room_for_part(sql, organizer.player, id)) return objection;

    Edit edit(transaction, director_.queue(), new_tournament(id, request, organizer.player, transaction.now()));
    add_tournament(transaction, edit.tournament, address);
    if (request.entrants) write_entry_list(sql, id, *request.entrants);
    for (const Level level : request.bots) add_entrant(edit, new_player_id(), level);
    edit.save();
    edit.wake_director(request.starts_at.value_or(edit.tournament.idle_until()));
    set_part(transaction, id, organizer.player, true);
    players::keep_player(sql, organizer.player);
    tell_other_connections(transaction, organizer, id);
    return std::nullopt;
}

Async<Objection> Tournaments::apply(Connection& connection, TournamentId id, const Change& change) {
    players::require_hello(connection);
    connection.check_guesses();
    const Visitor who = players::Players::visitor_of(connection);
    co_return co_await store_.transact(connection.loop(), [&](Transaction& transaction) -> Objection {
        transaction.lock_first({players::lock_of(who.player), lock_of(id)});
        if (auto objection = players::Players::admit(transaction, who)) return objection;
        auto edit = Edit::open(transaction, director_.queue(), id);
        return edit ? change(*edit, who) : no_such_tournament();
    });
}

Async<Reply> Tournaments::enter(Connection& connection, request::Enter request) {
    const Change change = [](Edit& edit, const Visitor& who) {
        Objection objection = tournaments::enter(edit, who.player);
        if (!objection) tell_other_connections(edit.transaction, who, edit.tournament.id);
        return objection;
    };
    const Objection objection = co_await apply(connection, request.tournament, change);
    if (objection) co_return *objection;
    co_return co_await feed_.read(connection, request.tournament);
}

Async<Reply> Tournaments::leave(Connection& connection, request::Leave request) {
    const Change change = [](Edit& edit, const Visitor& who) {
        withdraw(edit, who.player, EntrantStatus::Left);
        return Objection{};
    };
    const Objection objection = co_await apply(connection, request.tournament, change);
    if (objection) co_return *objection;
    co_return co_await feed_.read(connection, request.tournament);
}

Async<Reply> Tournaments::show(Connection& connection, request::Tournament request) {
    connection.check_guesses();
    return feed_.read(connection, request.tournament, request.follow);
}

Async<Reply> Tournaments::direct(Connection& connection, request::Direct request) {
    const bool only_plays = connection.state<players::Identity>().only_plays;
    const Change change = [&](Edit& edit, const Visitor& who) -> Objection {
        if (who.player != edit.tournament.organizer)
            return message::Error{ErrorCode::NotOrganizer, "Only its organizer directs a tournament."};
        return only_plays ? players::token_only_plays() : carry_out(edit, request);
    };
    const Objection objection = co_await apply(connection, request.tournament, change);
    if (objection) co_return *objection;
    co_return co_await feed_.read_settled(connection, request.tournament);
}

}  // namespace inarow::tournaments
