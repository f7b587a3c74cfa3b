#include "server/lobby/lobby.hpp"

#include <algorithm>

#include "server/platform/secrets.hpp"

namespace inarow::lobby {
namespace {

games::Participant new_bot(Level level) {
    return {.id = new_player_id(), .bot = level};
}

message::Error not_waiting() {
    return {ErrorCode::NotWaiting, "You are not waiting for a game."};
}

Message lobby_view(Transaction& transaction) {
    return message::Lobby{listed_invitations(transaction), list_queues(transaction)};
}

void add_links(Message& lobby, const std::string& site) {
    for (message::Invitation& invitation : std::get<message::Lobby>(lobby).invitations)
        invitation.link = link_to_room(site, invitation.room);
}

template <class Kind>
RouteOptions<Kind> free_if_earned() {
    return {[](Connection& connection, const Kind&) { return games::Sessions::take_free_request(connection); }};
}

}  // namespace

struct Lobby::Waiting {
    Waiting(EventLoop& loop, std::atomic<std::int64_t>& count) : count(count), bot_timer(loop) { ++count; }
    ~Waiting() { --count; }

    [[nodiscard]] message::Waiting view(Instant now) const {
        message::Waiting view = reply;
        if (bot_at) view.bot_in = std::max(std::chrono::ceil<Millis>(*bot_at - now), Millis{0});
        return view;
    }

    std::atomic<std::int64_t>& count;
    std::optional<request::Play> play;
    message::Waiting reply;
    std::optional<Instant> bot_at;
    Timer bot_timer;
};

struct Lobby::Seeker : ConnectionState {
    std::unique_ptr<Waiting> waiting;
    // The latest request of each kind. The end of a wait answers either, if it is still in hand.
    RequestNumber seeking{};
    RequestNumber cancelling{};
};

Lobby::Lobby(const Config& config, const Limits& limits, const EventLoops& loops, Router& router, Store& store,
             Metrics& metrics, players::Players& players, games::Repository& games, games::Sessions& sessions,
             RatingOf rating_of)
    : config_(config),
      store_(store),
      games_(games),
      sessions_(sessions),
      queues_(limits, store, games, std::move(rating_of)),
      invitations_(limits, router, store, players, games, sessions),
      feed_(lobby_topic, loops, router, store, lobby_view, add_links) {
    router.on<request::Play>(std::bind_front(&Lobby::play, this), free_if_earned<request::Play>());
    router.on<request::Host>(std::bind_front(&Lobby::host, this), free_if_earned<request::Host>());
    router.on<request::Join>(std::bind_front(&Lobby::join, this), free_if_earned<request::Join>());
    router.on<request::Cancel>(std::bind_front(&Lobby::cancel, this));
    router.on<request::Lobby>(
        [this](Connection& connection, request::Lobby lobby) { return feed_.read(connection, lobby.follow); });
    metrics.gauge("inarow_players_waiting", "Connections that wait for a game.", [this] { return waiting_.load(); });

    sessions.on_requested_start.add(conclude_wait);
    store.on_mail<WaitEnded>([&router](WaitEnded ended) {
        router.post(ended.connection,
                    [ended](Connection& connection) { conclude_wait(connection, explain(ended.cause)); });
    });
    store.on_history_lost.add([&router](Transaction& transaction) {
        cancel_all_waits(transaction);
        transaction.after_commit([&router] {
            router.post_to_all([](Connection& connection) {
                if (connection.state<Seeker>().waiting) conclude_wait(connection, explain(WaitEnded::Cause::Outage));
            });
        });
    });
    players.on_disconnected.add(
        [](Transaction& transaction, PlayerId, const Link& link, bool) { cancel_wait(transaction, link); });
}

Visitor Lobby::begin_seeking(Connection& connection) {
    auto& seeker = connection.state<Seeker>();
    if (seeker.waiting)
        throw Refusal{{ErrorCode::AlreadyWaiting, "You are waiting for a game already; cancel that first."}};
    sessions_.check_room_for_game(connection);
    seeker.seeking = connection.request();
    return players::Players::visitor_of(connection);
}

Lobby::Waiting* Lobby::settle(Connection& connection, const Seating& seating) {
    if (const auto* refusal = std::get_if<message::Error>(&seating)) connection.reply(*refusal);
    if (!std::holds_alternative<Wait>(seating)) return nullptr;
    auto& waiting = connection.state<Seeker>().waiting;
    waiting = std::make_unique<Waiting>(connection.loop(), waiting_);
    return waiting.get();
}

template <class Step>
Async<Seating> Lobby::seek(Connection& connection, const Visitor& visitor, const std::optional<Place>& place,
                           Step step) {
    const LockKey own = players::lock_of(visitor.player);
    const LockKey shared = place ? place->lock() : own;
    return store_.transact(connection.loop(), [&visitor, own, shared, step](Transaction& transaction) -> Seating {
        transaction.lock_first({own, shared});
        if (auto refusal = players::Players::admit(transaction, visitor)) return *refusal;
        return step(transaction);
    });
}

Async<Seating> Lobby::enter(Connection& connection, const Ask& ask) {
    return seek(connection, ask.who, room_named(ask.room), [this, &ask](Transaction& transaction) {
        auto seating = invitations_.accept(transaction, ask);
        return seating ? std::move(*seating) : enter_room(transaction, games_, ask);
    });
}

Async<Reply> Lobby::play(Connection& connection, request::Play play) {
    if (const auto& waiting = connection.state<Seeker>().waiting; waiting && waiting->play == play) {
        co_return waiting->view(connection.loop().now());
    }
    if (play.opponent == Opponent::Bot) co_return co_await play_bot(connection, play);
    if (play.opponent == Opponent::Friend) co_return co_await play_friend(connection, play);
    co_return co_await play_stranger(connection, play);
}

Async<Reply> Lobby::play_stranger(Connection& connection, const request::Play& play) {
    const Visitor person = begin_seeking(connection);
    const Ticket ticket{.address = connection.address(), .has_played_out = connection.is_free()};
    const std::optional queue = queue_for(*play.settings);
    const Seating seating = co_await seek(connection, person, queue, [&](Transaction& transaction) {
        return queues_.enter(transaction, person, *play.settings, ticket);
    });
    Waiting* waiting = settle(connection, seating);
    if (waiting == nullptr) co_return Reply::elsewhere();
    waiting->play = play;
    if (play.opponent == Opponent::Anyone && !play.settings->rated) send_in_bot_later(connection, play);
    co_return waiting->view(connection.loop().now());
}

Async<Reply> Lobby::play_friend(Connection& connection, const request::Play& play) {
    const Ask ask{.kind = play.room ? Ask::Kind::NamedRoom : Ask::Kind::NewRoom,
                  .room = play.room ? *play.room : new_room_code(),
                  .who = begin_seeking(connection),
                  .settings = play.settings,
                  .side = play.side,
                  .plays_opening_rules = play.opening_rules};
    if (play.room) connection.check_guesses();
    const Seating seating = co_await enter(connection, ask);
    Waiting* waiting = settle(connection, seating);
    if (waiting == nullptr) co_return Reply::elsewhere();
    waiting->play = play;
    waiting->reply.room = ask.room;
    if (std::get<Wait>(seating).role == Wait::Role::Friend) {
        waiting->reply.link = link_to_room(connection.site(), ask.room);
        // Naming an empty room finds that out, just as joining it does.
        if (play.room && !connection.is_free()) connection.count_guess();
    }
    co_return waiting->reply;
}

Async<Reply> Lobby::play_bot(Connection& connection, const request::Play& play) {
    const Visitor person = begin_seeking(connection);
    const games::GameSpec spec = against_bot(person, play.side.value_or(Side::X), *play.settings, new_bot(play.level));
    const Seating seating = co_await seek(connection, person, std::nullopt, [&](Transaction& transaction) {
        games_.create(transaction, spec);
        return Seated{};
    });
    settle(connection, seating);
    co_return Reply::elsewhere();
}

void Lobby::send_in_bot_later(Connection& connection, const request::Play& play) {
    Waiting& waiting = *connection.state<Seeker>().waiting;
    const Visitor person = players::Players::visitor_of(connection);
    waiting.bot_at = connection.loop().now() + config_.bot_after;
    waiting.bot_timer.start(*waiting.bot_at, [this, person, play] {
        store_.submit_until_done(
            [this, link = person.link,
             spec = against_bot(person, Side::X, *play.settings, new_bot(play.level))](Transaction& transaction) {
                if (cancel_wait(transaction, link)) games_.create(transaction, spec);
            });
    });
}

Async<Reply> Lobby::host(Connection& connection, request::Host host) {
    const Visitor referee = begin_seeking(connection);
    const BySide<std::string> codes{new_room_code(), new_room_code()};
    const BySide<Place> seats{room_named(codes.x), room_named(codes.o)};
    const Seating seating = co_await seek(connection, referee, std::nullopt, [&](Transaction& transaction) {
        return open_table(transaction, referee, host.settings, seats);
    });
    Waiting* waiting = settle(connection, seating);
    if (waiting == nullptr) co_return Reply::elsewhere();
    waiting->reply.seats = codes;
    co_return waiting->reply;
}

Async<Reply> Lobby::join(Connection& connection, request::Join join) {
    const Ask ask{.kind = Ask::Kind::Join,
                  .room = join.room,
                  .who = begin_seeking(connection),
                  .plays_opening_rules = join.opening_rules};
    connection.check_guesses();
    const Seating seating = co_await enter(connection, ask);
    Waiting* waiting = settle(connection, seating);
    if (waiting == nullptr) co_return Reply::elsewhere();
    waiting->reply.room = join.room;
    co_return waiting->reply;
}

Async<Reply> Lobby::cancel(Connection& connection, request::Cancel) {
    auto& seeker = connection.state<Seeker>();
    if (!seeker.waiting) co_return not_waiting();
    seeker.cancelling = connection.request();
    const Link link = connection.link();
    const bool was_waiting = co_await store_.transact(
        connection.loop(), [&](Transaction& transaction) { return cancel_wait(transaction, link); });
    // Otherwise whatever ended the wait is on its way, and the reply follows it.
    if (!was_waiting) co_return Reply::elsewhere();
    seeker.waiting.reset();
    co_return message::Ok{};
}

void Lobby::conclude_wait(Connection& connection, const Reply& outcome) {
    auto& seeker = connection.state<Seeker>();
    seeker.waiting.reset();
    if (connection.owes_reply() && seeker.seeking == connection.request()) return connection.reply(outcome);
    connection.send(outcome.text);
    if (seeker.cancelling == connection.request()) connection.reply(not_waiting());
}

}  // namespace inarow::lobby
