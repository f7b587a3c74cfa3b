// One connection's side of the protocol: who it is, what it waits for, and one reply for each request, in order.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/codec.hpp"
#include "server/service/service.hpp"

namespace inarow {

class Client {
public:
    Client(Worker& worker, ConnectionId id, Channel& channel, Admission::Claim socket, std::string site);
    ~Client();

    [[nodiscard]] ConnectionId id() const { return me_.link.connection; }

    /// The channel reads no further until it is told to.
    void request(std::string_view text);
    void expect_delivery() const { channel_.expect_send(); }
    void receive(const Delivery& delivery);
    void end_wait(notice::WaitEnded::Cause cause);
    /// A newer connection is this player now.
    void give_way();
    /// The connection has ended.
    void leave();

private:
    /// The request in hand.
    struct Pending {
        enum class Kind : std::uint8_t { Plain, Hello, Seating, Cancel, Move, OfferRematch, AcceptRematch };

        std::optional<RequestId> id;
        Instant arrived;
        Kind kind = Kind::Plain;
        GameId game{};
        std::size_t games_to_rejoin = 0;
        bool is_free = false;  ///< Of the rate limits.
    };

    struct Waiting {
        explicit Waiting(Worker& worker);
        ~Waiting();

        Worker& worker;
        std::optional<request::Play> play;
        message::Waiting reply;
        std::optional<Instant> bot_at;
        Timer bot_timer;
    };

    // client.cpp
    void dispatch(const Request& request);
    bool is_within_rate();
    bool may_guess();
    void count_guess();
    void reply(const Message& message);
    void reply(std::string text, std::optional<ErrorCode> refusal);
    void finish_request();
    void sign_out();
    [[nodiscard]] bool is_pending(Pending::Kind kind) const { return pending_ && pending_->kind == kind; }
    [[nodiscard]] Actor actor() const { return {me_.player.id, me_.link}; }
    [[nodiscard]] Instant now() const { return worker_.loop().now(); }

    /// Runs `work(Database&)` in the store, then `done(Client&, result)` if this request still awaits it.
    template <class Work, class Done>
    void ask_store(Work work, const Done& done, Priority priority = Priority::Normal) {
        service_.store().submit(
            worker_.lane(), std::move(work),
            [&worker = worker_, id = id(), number = requests_, done](auto result) {
                Client* client = worker.find_client(id);
                if (client == nullptr || !client->pending_ || client->requests_ != number) return;
                if (!result) return client->reply(store_unavailable());
                done(*client, std::move(*result));
            },
            priority);
    }

    // client_lobby.cpp
    void handle(const request::Hello& hello);
    void handle(const request::Ping&) { reply(message::Ok{}); }
    void handle(const request::Play& play);
    void handle(const request::Host& host);
    void handle(const request::Join& join);
    void handle(const request::Cancel& cancel);
    void welcome(const SignedIn& signed_in, const std::string& token);
    bool may_seek_game();
    bool has_room_for_game();
    void seek(std::function<Seating(Database&)> work, const std::function<void(Client&, const Wait&)>& on_wait);
    void wait_for_opponent(const request::Play& play, const std::optional<std::string>& room);
    void reply_waiting();
    void conclude_wait(std::string text, std::optional<ErrorCode> refusal);

    // client_games.cpp
    void handle(const request::Move& move);
    void handle(const request::Resign& resign);
    void handle(const request::Abort&) {
        reply(message::Error{ErrorCode::CannotAbort, "This game cannot be aborted."});
    }
    void handle(const request::Offer& offer);
    void handle(const request::Accept& accept);
    void handle(const request::Decline& decline);
    void handle(const request::Say& say);
    void handle(const request::Watch& watch);
    void handle(const request::Unwatch& unwatch);
    void handle(const request::List& list);
    void handle(const request::History& history);
    [[nodiscard]] std::optional<GameId> meant_game(std::optional<GameId> named) const;
    void order(std::optional<GameId> named, Command command);
    void note_standing(const Delivery& delivery);
    void receive_start(const Delivery& delivery);
    void receive_answer(const Delivery& delivery);

    Worker& worker_;
    Service& service_;
    Channel& channel_;
    Admission::Claim socket_;
    std::string site_;
    Visitor me_;

    RequestNumber requests_{};
    std::optional<Pending> pending_;
    TokenBucket bucket_;
    std::size_t free_games_ = 0;  ///< Earned by playing games out.
    std::size_t times_limited_ = 0;
    std::unique_ptr<Timer> breather_;

    bool has_succeeded_ = false;
    bool known_to_store_ = false;
    bool replaced_ = false;
    std::unique_ptr<Waiting> waiting_;
    std::vector<GameId> playing_;
    std::vector<GameId> watching_;
    std::vector<GameId> open_rematches_;
    std::optional<GameId> last_finished_;
};

}  // namespace inarow
