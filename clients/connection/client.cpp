#include "clients/connection/client.hpp"

#include <random>
#include <utility>

#include "clients/connection/backoff.hpp"
#include "clients/connection/request_tracker.hpp"
#include "clients/connection/websocket.hpp"
#include "protocol/close_code.hpp"
#include "protocol/codec.hpp"
#include "protocol/text.hpp"

namespace inarow::connection {
namespace {

constexpr int too_many_requests = 429;
constexpr std::chrono::seconds hello_timeout{20};

std::uint32_t fresh_seed() {
    thread_local std::mt19937 seeds{std::random_device{}()};
    return seeds();
}

}  // namespace

// The socket's and the timer's callbacks hold on to the session while they run, because they call out to code that
// may destroy the client. Calling out is the last thing that each of them does.
class Client::Session : public std::enable_shared_from_this<Session> {
public:
    Session(EventLoop& loop, ClientOptions options, Events events)
        : loop_(loop), options_(std::move(options)), events_(std::move(events)), timer_(loop) {}

    void connect() {
        socket_.emplace(loop_, options_.servers.at(server_), options_.ca_file,
                        WebSocket::Events{.on_open = [this] { send_hello(); },
                                          .on_text = [this](auto text) { shared_from_this()->receive(text); },
                                          .on_close = [this](auto& why) { shared_from_this()->handle_close(why); }});
    }

    void send(Request request) {
        requests_.add(std::move(request));
        flush();
    }

    void close() {
        if (status_ == Status::Ended) return;
        status_ = Status::Closing;
        if (socket_) {
            timer_.cancel();
            socket_->close();
        } else {
            timer_.start({}, [this] { shared_from_this()->end(Termination::Cause::Closed, "closed"); });
        }
    }

    [[nodiscard]] bool online() const { return status_ == Status::Online; }

    [[nodiscard]] bool all_answered() const { return requests_.all_answered(); }

    void drop(Duration pause) {
        if (online()) connect_after(pause);
    }

private:
    enum class Status : std::uint8_t { Connecting, Online, Closing, Ended };

    void send_hello() {
        const request::Hello hello{options_.name, options_.token, options_.shared && server_shares_};
        socket_->send(options_.login ? encode_request(*options_.login) : encode_request(hello));
        timer_.start(hello_timeout,
                     [this] { shared_from_this()->reconnect(RetryCause::Disconnected, "no answer", {}); });
    }

    void flush() {
        if (!online()) return;
        for (auto& text : requests_.take_due()) socket_->send(std::move(text));
    }

    void receive(std::string_view text) {
        const auto message = decode_message(text);
        if (!message) return;
        if (online()) return deliver(*message);
        if (status_ != Status::Connecting) return;
        if (const auto* error = std::get_if<message::Error>(&message->content)) return handle_refused_hello(*error);
        if (const auto* welcome = std::get_if<message::Welcome>(&message->content)) {
            status_ = Status::Online;
            ever_welcomed_ = true;
            options_.token = welcome->token;
            options_.login.reset();
            timer_.cancel();
            recovered();
            requests_.resume(*welcome);
            flush();
            events_.on_message(message->content, nullptr);
        }
    }

    void deliver(const DecodedMessage& message) {
        using enum RequestTracker::Disposition::Action;
        const auto disposition = requests_.receive(message);
        if (disposition.action == HoldBack) return;
        if (disposition.action == Deliver) {
            if (disposition.answers) recovered();
            return events_.on_message(message.content, disposition.answers ? &*disposition.answers : nullptr);
        }
        const auto& error = std::get<message::Error>(message.content);
        if (!timer_.running()) {
            timer_.start(error.retry_after.value_or(Millis{}) + backoff_.next(), [this] {
                requests_.retry();
                flush();
            });
        }
        report(RetryCause::Busy, printable(error.message));
    }

    void handle_refused_hello(const message::Error& error) {
        const auto reason = printable(error.message);
        // Repeating a login that is refused for its pace would only prolong the refusal.
        if (error.code == ErrorCode::Unavailable || (error.code == ErrorCode::RateLimited && !options_.login)) {
            return reconnect(RetryCause::Busy, reason, error.retry_after.value_or(Millis{}));
        }
        // An older server allows a token only one connection, and does not know the field.
        if (error.field == "shared" && std::exchange(server_shares_, false)) return send_hello();
        if (error.code == ErrorCode::Banned) return end(Termination::Cause::Banned, reason, error.code);
        if (error.code != ErrorCode::BadToken) return end(Termination::Cause::Refused, reason, error.code);
        if (!options_.token || options_.shared || options_.fixed_token || !ever_welcomed_ || requests_.playing()) {
            return end(Termination::Cause::UnknownToken, reason, error.code);
        }
        // A server may forget a player who has no game, and nothing is lost by starting as a new one.
        options_.token.reset();
        send_hello();
    }

    void handle_close(const CloseReason& closed) {
        if (status_ == Status::Closing) return end(Termination::Cause::Closed, "closed");
        if (closed.untrusted) return end(Termination::Cause::Untrusted, closed.reason);
        const CloseCode code{static_cast<std::uint16_t>(closed.close_code)};
        if (code == CloseCode::Replaced) return end(Termination::Cause::Replaced, "another connection took over");
        if (code == CloseCode::Revoked) return end(Termination::Cause::UnknownToken, "the token was revoked");
        if (code == CloseCode::Banned) return end(Termination::Cause::Banned, "the player was banned");
        const auto cause = closed.http_status == too_many_requests ? RetryCause::Busy : RetryCause::Disconnected;
        reconnect(cause, closed.reason, closed.retry_after.value_or(std::chrono::seconds(0)));
    }

    void reconnect(RetryCause cause, const std::string& reason, Duration at_least) {
        server_ = (server_ + 1) % options_.servers.size();
        const bool may_retry = ever_welcomed_ || options_.wait_for_server || cause == RetryCause::Busy;
        if (!may_retry) {
            return server_ == 0 ? end(Termination::Cause::Unreachable, reason) : connect_after({});
        }
        if (!offline_since_) offline_since_ = now();
        if (now() + at_least - *offline_since_ >= options_.retry_for) {
            return end(ever_welcomed_ ? Termination::Cause::TimedOut : Termination::Cause::Unreachable, reason);
        }
        connect_after(at_least + backoff_.next());
        report(cause, reason);
    }

    void connect_after(Duration pause) {
        status_ = Status::Connecting;
        socket_.reset();
        timer_.start(pause, [this] { connect(); });
    }

    void report(RetryCause cause, const std::string& reason) {
        if (!std::exchange(reported_, true) && events_.on_retry) events_.on_retry(cause, reason);
    }

    void recovered() {
        reported_ = false;
        offline_since_.reset();
        backoff_.reset();
    }

    void end(Termination::Cause cause, const std::string& reason, std::optional<ErrorCode> code = {}) {
        status_ = Status::Ended;
        socket_.reset();
        timer_.cancel();
        events_.on_end({cause, reason, code});
    }

    EventLoop& loop_;
    ClientOptions options_;
    Events events_;
    RequestTracker requests_;
    Backoff backoff_{fresh_seed()};
    Timer timer_;  ///< It times whichever comes next: a reconnection, the wait for a welcome, or a retry.
    std::optional<WebSocket> socket_;
    std::size_t server_ = 0;
    Status status_ = Status::Connecting;
    std::optional<Instant> offline_since_;
    bool ever_welcomed_ = false;
    bool reported_ = false;
    bool server_shares_ = true;
};

Client::Client(EventLoop& loop, ClientOptions options, Events events)
    : session_(std::make_shared<Session>(loop, std::move(options), std::move(events))) {
    session_->connect();
}

Client::~Client() = default;

void Client::send(Request request) {
    session_->send(std::move(request));
}

void Client::close() {
    session_->close();
}

bool Client::online() const {
    return session_->online();
}

bool Client::all_answered() const {
    return session_->all_answered();
}

void Client::drop(Duration pause) {
    session_->drop(pause);
}

}  // namespace inarow::connection
