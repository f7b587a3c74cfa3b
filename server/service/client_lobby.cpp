#include <algorithm>

#include <fmt/format.h>

#include "protocol/overloaded.hpp"
#include "protocol/words.hpp"
#include "server/secrets.hpp"
#include "server/service/client.hpp"

namespace inarow {
namespace {

Player bot_player(Level level) {
    return {new_player_id(), fmt::format("{} bot", word_for(level)), level};
}

message::Error not_waiting() {
    return {ErrorCode::NotWaiting, "You are not waiting for a game."};
}

void rejoin(Worker& worker, const SignedIn& signed_in, std::optional<RequestNumber> request) {
    const Actor actor{signed_in.visitor.player.id, signed_in.visitor.link};
    for (const SignedIn::Game& game : signed_in.unfinished) {
        const auto submit = [&](Command command, std::optional<RequestNumber> number) {
            worker.submit(game.id, {actor, std::move(command), worker.loop().now(), number, {}, true});
        };
        if (game.interrupted) submit(command::Recover{.certain = true}, std::nullopt);
        submit(command::Return{signed_in.visitor.player.name}, request);
    }
}

/// The older connection has been closed without leaving, so the newer one leaves for both.
void come_and_go(Worker& worker, const SignedIn& signed_in) {
    const Actor actor{signed_in.visitor.player.id, signed_in.visitor.link};
    worker.service().store().insist([actor](Database& database) { database.sign_out(actor.player, actor.link); });
    rejoin(worker, signed_in, std::nullopt);
    for (const SignedIn::Game& game : signed_in.unfinished) worker.insist(game.id, actor, command::Leave{});
}

}  // namespace

Client::Waiting::Waiting(Worker& worker) : worker(worker), bot_timer(worker.timers()) {
    ++worker.figures().waiting;
}

Client::Waiting::~Waiting() {
    --worker.figures().waiting;
}

void Client::handle(const request::Hello& hello) {
    if (has_succeeded_) {
        return reply(message::Error{ErrorCode::BadRequest, "A hello must come before any other request.", "type"});
    }
    const std::string token = hello.token ? *hello.token : new_token();
    Visitor newcomer = me_;
    newcomer.player.name = hello.name.value_or(me_.player.name);
    newcomer.player.can_return = true;
    service_.store().submit(
        worker_.lane(),
        [hello, newcomer, hash = sha256(token)](Database& database) -> std::optional<SignedIn> {
            if (hello.token) return database.sign_in(hash, hello.name, newcomer.link.connection);
            return database.sign_up(newcomer, hash);
        },
        [&worker = worker_, id = id(), token](std::optional<std::optional<SignedIn>> result) {
            Client* client = worker.find_client(id);
            if (client == nullptr) {
                if (result && *result) come_and_go(worker, **result);
            } else if (!result) {
                client->reply(store_unavailable());
            } else if (!*result) {
                client->reply(message::Error{ErrorCode::BadToken, "This server does not know that token."});
            } else {
                client->welcome(**result, token);
            }
        });
}

void Client::welcome(const SignedIn& signed_in, const std::string& token) {
    sign_out();
    me_ = signed_in.visitor;
    known_to_store_ = has_succeeded_ = true;
    for (const SignedIn::Game& game : signed_in.unfinished) playing_.push_back(game.id);
    std::string text = encode_message(message::Welcome{{me_.player.id, me_.player.name}, token, playing_});
    if (pending_->id) add_id(text, *pending_->id);
    channel_.send(text, Urgency::Now);
    if (replaced_) return give_way();
    if (playing_.empty()) return finish_request();
    // The next request waits until every game has been sent.
    pending_->kind = Pending::Kind::Hello;
    pending_->games_to_rejoin = playing_.size();
    rejoin(worker_, signed_in, requests_);
}

void Client::handle(const request::Play& play) {
    if (waiting_ && waiting_->play == play) return reply_waiting();
    if (!may_seek_game() || (play.room && !may_guess())) return;
    if (play.opponent == Opponent::Bot) {
        return seek(
            [me = me_, play, bot = bot_player(play.level)](Database& database) {
                return database.seat_with_bot(me, play.side.value_or(Side::X), *play.settings, bot);
            },
            {});
    }
    Ask ask{.kind = Ask::Kind::Queue, .who = me_, .settings = play.settings, .side = play.side};
    std::optional<std::string> room;
    if (play.opponent == Opponent::Friend) {
        room = play.room ? *play.room : new_room_code();
        ask.kind = play.room ? Ask::Kind::NamedRoom : Ask::Kind::NewRoom;
    }
    ask.place = room ? room_named(*room) : queue_for(*play.settings);
    seek([ask](Database& database) { return database.seat(ask); },
         [play, room](Client& client, const Wait& wait) {
             // Naming an empty room finds that out, just as joining it does.
             if (play.room && wait.role == Wait::Role::Friend && !client.pending_->is_free) client.count_guess();
             client.wait_for_opponent(play, room);
             if (wait.role == Wait::Role::Friend) client.waiting_->reply.link = client.site_ + "/#room=" + *room;
         });
}

void Client::wait_for_opponent(const request::Play& play, const std::optional<std::string>& room) {
    waiting_->play = play;
    waiting_->reply.room = room;
    if (play.opponent != Opponent::Anyone) return;
    waiting_->bot_at = now() + service_.config().bot_after;
    waiting_->bot_timer.start(*waiting_->bot_at, [this] {
        service_.store().insist(
            [me = me_, settings = *waiting_->play->settings,
             bot = bot_player(waiting_->play->level)](Database& database) { database.send_in_bot(me, settings, bot); });
    });
}

void Client::handle(const request::Host& host) {
    if (!may_seek_game()) return;
    const BySide<std::string> codes{new_room_code(), new_room_code()};
    seek(
        [me = me_, host, codes](Database& database) {
            return database.open_table(me, host.settings, {room_named(codes.x), room_named(codes.o)});
        },
        [codes](Client& client, const Wait&) { client.waiting_->reply.seats = codes; });
}

void Client::handle(const request::Join& join) {
    if (!may_seek_game() || !may_guess()) return;
    seek([ask = Ask{Ask::Kind::Join, room_named(join.room), me_}](Database& database) { return database.seat(ask); },
         [join](Client& client, const Wait&) { client.waiting_->reply.room = join.room; });
}

void Client::handle(const request::Cancel&) {
    if (!waiting_) return reply(not_waiting());
    pending_->kind = Pending::Kind::Cancel;
    ask_store([me = me_](Database& database) { return database.cancel_wait(me.player.id, me.link); },
              [](Client& client, bool cancelled) {
                  // Otherwise whatever ended the wait is on its way, and the reply follows it.
                  if (!cancelled) return;
                  client.waiting_.reset();
                  client.reply(message::Ok{});
              });
}

bool Client::may_seek_game() {
    if (!waiting_) return has_room_for_game();
    reply(message::Error{ErrorCode::AlreadyWaiting, "You are waiting for a game already; cancel that first."});
    return false;
}

bool Client::has_room_for_game() {
    const Limits& limits = service_.admission().limits();
    if (playing_.size() >= max_games_per_player) {
        reply(message::Error{ErrorCode::TooManyGames,
                             fmt::format("A player may have {} unfinished games.", max_games_per_player)});
    } else if (!service_.admission().has_room(socket_.address(), Admission::Holding::Game, now())) {
        reply(message::Error{ErrorCode::TooManyGames,
                             fmt::format("One address may have {} unfinished games.", 4 * limits.sockets_per_address)});
    } else if (limits.games > 0 && std::cmp_greater_equal(service_.total(&Worker::Figures::games), limits.games)) {
        reply(message::Error{ErrorCode::Unavailable,
                             fmt::format("The server is full: it holds its limit of {} games.", limits.games)});
    }
    return pending_.has_value();
}

/// If a game comes of it, that game's start is the reply.
void Client::seek(std::function<Seating(Database&)> work, const std::function<void(Client&, const Wait&)>& on_wait) {
    pending_->kind = Pending::Kind::Seating;
    known_to_store_ = true;
    ask_store(std::move(work), [on_wait](Client& client, const Seating& seating) {
        std::visit(Overloaded{[&](const message::Error& refusal) { client.reply(refusal); },
                              [&](const Wait& wait) {
                                  client.waiting_ = std::make_unique<Waiting>(client.worker_);
                                  on_wait(client, wait);
                                  client.reply_waiting();
                              },
                              [](Seated) {}},
                   seating);
    });
}

void Client::reply_waiting() {
    message::Waiting waiting = waiting_->reply;
    if (waiting_->bot_at) waiting.bot_in = std::max(std::chrono::ceil<Millis>(*waiting_->bot_at - now()), Millis{0});
    reply(waiting);
}

void Client::end_wait(notice::WaitEnded::Cause cause) {
    const message::Error error =
        cause == notice::WaitEnded::Cause::HostLeft
            ? message::Error{ErrorCode::NoSuchRoom, "The host of that table has left."}
            : message::Error{ErrorCode::Unavailable, "The server lost its database, and your wait with it; ask again."};
    conclude_wait(encode_message(error), error.code);
}

void Client::conclude_wait(std::string text, std::optional<ErrorCode> refusal) {
    waiting_.reset();
    if (is_pending(Pending::Kind::Seating)) return reply(std::move(text), refusal);
    channel_.send(text, Urgency::Now);
    if (is_pending(Pending::Kind::Cancel)) reply(not_waiting());
}

}  // namespace inarow
