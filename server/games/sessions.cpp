#include "server/games/sessions.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "server/games/hosts.hpp"
#include "server/players/players.hpp"

namespace inarow::games {
namespace {

/// A person's pace: a burst of ten messages, and then one a second.
constexpr Rate chat_rate{1, 10};

bool has(const auto& games, GameId game) {
    return std::ranges::find(games, game) != games.end();
}

void include(auto& games, GameId game) {
    if (!has(games, game)) games.push_back(game);
}

/// Gives false if it was not there.
bool exclude(auto& games, GameId game) {
    const auto found = std::ranges::find(games, game);
    if (found == games.end()) return false;
    games.erase(found);
    return true;
}

template <class Kind>
bool asks_for_rematch(const Kind& request) {
    if constexpr (std::is_same_v<Kind, request::Offer> || std::is_same_v<Kind, request::Accept>) {
        return request.what == OfferKind::Rematch;
    }
    return false;
}

Actor actor_of(Connection& connection) {
    return {connection.state<players::Identity>().player, connection.link()};
}

}  // namespace

struct Sessions::Session : ConnectionState {
    /// What the order that awaits its answer needs besides that answer.
    enum class Pending : std::uint8_t { Plain, FreeMove, RematchOffer, RematchAcceptance };

    [[nodiscard]] std::optional<GameId> meant_game(std::optional<GameId> named) const {
        if (named) return named;
        if (playing.empty()) return last_finished;
        return playing.size() == 1 ? std::optional(playing.front()) : std::nullopt;
    }

    // What a move reads comes first, in one cache line.
    Pending pending = Pending::Plain;
    GameId pending_game{};
    RequestNumber pending_request{};
    boost::container::small_vector<GameId, 1> playing;
    std::vector<GameId> watching;
    std::optional<GameId> last_finished;
    std::size_t free_requests = 0;
    /// The start of a tournament's game, and what must not overtake it.
    std::vector<Delivery> deferred;
};

Sessions::Sessions(Router& router, Hosts& hosts, GameQuota& quota, const Limits& limits)
    : router_(router), hosts_(hosts), quota_(quota), chat_(limits.requests_per_second > 0 ? chat_rate : Rate{}) {
    const auto route = [&]<class Kind>(const RouteOptions<Kind>& options) {
        router.on<Kind>([this](Connection& connection, const Kind& request) { forward(connection, request); }, options);
    };
    // A move in one's own game is charged afterwards, and only if it is not played.
    const auto is_free_move = [](Connection& connection, const auto& move) {
        const auto& session = connection.state<Session>();
        const auto game = session.meant_game(move.game);
        return game && has(session.playing, *game);
    };
    route(RouteOptions<request::Move>{is_free_move});
    route(RouteOptions<request::Choose>{is_free_move});
    route(RouteOptions<request::Propose>{is_free_move});
    const auto is_free_rematch = [](Connection& connection, const auto& request) {
        return asks_for_rematch(request) && take_free_request(connection);
    };
    route(RouteOptions<request::Offer>{is_free_rematch});
    route(RouteOptions<request::Accept>{is_free_rematch});
    route(RouteOptions<request::Decline>{});
    route(RouteOptions<request::Resign>{});
    route(RouteOptions<request::Abort>{});
    route(RouteOptions<request::Say>{});
    route(RouteOptions<request::Watch>{});
    // It goes by way of the game, so that all which that has sent comes before the reply.
    route(RouteOptions<request::Unwatch>{});

    router.on_close.add([this](Connection& connection) {
        for (const GameId game : connection.state<Session>().watching)
            hosts_.unwatch(game, connection.link().connection);
    });
}

template <class Kind>
void Sessions::forward(Connection& connection, const Kind& request) {
    auto& session = connection.state<Session>();
    const Actor actor = actor_of(connection);
    session.pending = connection.is_free() ? Session::Pending::FreeMove : Session::Pending::Plain;
    if (asks_for_rematch(request)) {
        check_room_for_game(connection);
        session.pending =
            std::is_same_v<Kind, request::Offer> ? Session::Pending::RematchOffer : Session::Pending::RematchAcceptance;
    }
    const auto game = session.meant_game(request.game);
    if (!game) {
        throw Refusal{
            session.playing.empty()
                ? message::Error{ErrorCode::NoSuchGame, "You have no game; send play first."}
                : message::Error{ErrorCode::WhichGame, "You have several unfinished games; name one in game."}};
    }
    const bool is_followed = has(session.playing, *game) || has(session.watching, *game);
    if (std::is_same_v<Kind, request::Watch> && !is_followed && session.watching.size() >= max_watched_games) {
        throw Refusal{{ErrorCode::TooManyGames, fmt::format("A connection may watch {} games.", max_watched_games)}};
    }
    if (!is_followed && game != session.last_finished) connection.check_guesses();
    if constexpr (std::is_same_v<Kind, request::Say>) {
        if (const auto wait = chat_.charge(to_string(actor.player), connection.arrived())) {
            throw Refusal{rate_limited("You may say ten things at once, and then one a second.", *wait)};
        }
    }
    session.pending_game = *game;
    session.pending_request = connection.request();
    hosts_.submit(connection.loop(), *game, {actor, request, connection.arrived(), connection.request()});
}

void Sessions::check_room_for_game(Connection& connection) {
    if (connection.state<Session>().playing.size() >= max_games_per_player) {
        throw Refusal{
            {ErrorCode::TooManyGames, fmt::format("A player may have {} unfinished games.", max_games_per_player)}};
    }
    if (const auto refusal = quota_.find_refusal(connection.address(), connection.arrived())) throw Refusal{*refusal};
}

bool Sessions::take_free_request(Connection& connection) {
    std::size_t& earned = connection.state<Session>().free_requests;
    if (earned == 0) return false;
    --earned;
    return true;
}

void Sessions::rejoin(Connection& connection, const std::vector<GameId>& games, bool with_own_offers) {
    for (const GameId game : games) {
        connection.pause_reading();
        hosts_.submit(connection.loop(), game,
                      {actor_of(connection), command::Rejoin{with_own_offers}, connection.loop().now()});
    }
}

void Sessions::deliver(EventLoop& from, ConnectionId to, Delivery delivery) {
    EventLoop& loop = router_.loop_of(to);
    if (&loop == &from) return hand_over(to, delivery);
    loop.post([this, to, delivery = std::move(delivery)] { hand_over(to, delivery); });
}

void Sessions::deliver_to_all(EventLoop& from, std::span<const ConnectionId> to, const Delivery& delivery) {
    std::map<std::size_t, std::vector<ConnectionId>> elsewhere;
    for (const ConnectionId connection : to) {
        EventLoop& loop = router_.loop_of(connection);
        &loop == &from ? hand_over(connection, delivery) : elsewhere[loop.index()].push_back(connection);
    }
    for (auto& entry : elsewhere) {
        EventLoop& loop = router_.loop_of(entry.second.front());
        loop.post([this, delivery, connections = std::move(entry.second)] {
            for (const ConnectionId connection : connections) hand_over(connection, delivery);
        });
    }
}

void Sessions::hand_over(ConnectionId to, const Delivery& delivery) {
    if (Connection* connection = router_.find(to)) {
        if (!defer(*connection, delivery)) receive(*connection, delivery);
    } else if (delivery.role == Delivery::Role::Watcher) {
        hosts_.unwatch(delivery.game, to);
    }
}

/// A tournament starts a game once the end of the last is stored, but that end may still be on its way from another
/// loop or server. A bot that plays one game at a time must not see two, so the start waits for the other game's answer
/// to a look, which follows all that it has to announce.
bool Sessions::defer(Connection& connection, const Delivery& delivery) {
    auto& session = connection.state<Session>();
    const bool follows_deferred = std::ranges::count(session.deferred, delivery.game, &Delivery::game) > 0;
    if (!delivery.starts_tournament_game && !follows_deferred) return false;
    if (has(session.playing, delivery.game)) return false;
    if (session.deferred.empty()) {
        if (session.playing.size() != 1) return false;
        Order look{.command = command::Look{}, .arrived = connection.loop().now()};
        look.answer = [this, to = connection.link().connection](const Message&) {
            router_.post(to, std::bind_front(&Sessions::receive_deferred, this));
        };
        hosts_.post(session.playing.front(), [look](Host& host) { host.submit(look); });
    }
    session.deferred.push_back(delivery);
    return true;
}

void Sessions::receive_deferred(Connection& connection) {
    const ConnectionId to = connection.link().connection;
    const std::vector<Delivery> deferred = std::exchange(connection.state<Session>().deferred, {});
    receive(connection, deferred.front());
    for (const Delivery& delivery : std::span(deferred).subspan(1)) hand_over(to, delivery);
}

void Sessions::receive(Connection& connection, const Delivery& delivery) {
    auto& session = connection.state<Session>();
    const bool is_players = delivery.role == Delivery::Role::Player;
    // A connection that has just said hello is a player's before it has been sent the game's state.
    if (delivery.kind == Delivery::Kind::Announcement && is_players && !has(session.playing, delivery.game)) return;
    note_standing(connection, delivery);
    switch (delivery.kind) {
        case Delivery::Kind::Announcement:
        case Delivery::Kind::Rejoin:
            return connection.send(delivery.text, is_players ? Urgency::Now : Urgency::Soon);
        case Delivery::Kind::Letter:
            if (connection.has_succeeded()) connection.send(delivery.text);
            return;
        case Delivery::Kind::Start:
            return receive_start(connection, delivery);
        case Delivery::Kind::RequestedStart:
            return on_requested_start(connection, {delivery.text, std::nullopt});
        case Delivery::Kind::RejoinEnded:
            return connection.resume_reading();
        case Delivery::Kind::RejoinFailed:
            return connection.close(CloseCode::TryAgainLater, "the server cannot store games just now");
        case Delivery::Kind::Answer:
            if (delivery.answers != connection.request() || !connection.owes_reply()) return;
            if (session.pending == Session::Pending::FreeMove && !delivery.changed_game && !connection.charge()) return;
            return connection.reply({delivery.text, delivery.refusal});
    }
}

void Sessions::note_standing(Connection& connection, const Delivery& delivery) {
    using enum Delivery::Kind;
    auto& session = connection.state<Session>();
    const GameId game = delivery.game;
    if (delivery.role == Delivery::Role::Watcher) include(session.watching, game);
    if (delivery.role == Delivery::Role::Unwatched) exclude(session.watching, game);
    const bool is_first = delivery.kind == Start || delivery.kind == RequestedStart || delivery.kind == Rejoin;
    if (is_first && delivery.role == Delivery::Role::Player) {
        include(session.playing, game);
        quota_.charge(game, connection.address());
    }
    if (!delivery.is_over) return;

    const bool played = exclude(session.playing, game);
    const bool watched = exclude(session.watching, game);
    if (played) session.last_finished = game;
    if ((played || watched) && delivery.was_played_out) {
        session.free_requests = std::min(session.free_requests + 1, max_games_per_player);
    }
}

/// The start of a rematch answers the request that brought it about.
void Sessions::receive_start(Connection& connection, const Delivery& delivery) {
    const auto& session = connection.state<Session>();
    const bool is_awaited = connection.owes_reply() && session.pending_request == connection.request() &&
                            session.pending_game == delivery.rematch_of;
    if (is_awaited && session.pending == Session::Pending::RematchAcceptance) {
        return connection.reply({delivery.text, std::nullopt});
    }
    if (is_awaited && session.pending == Session::Pending::RematchOffer) connection.reply(message::Ok{});
    connection.send(delivery.text);
}

}  // namespace inarow::games
