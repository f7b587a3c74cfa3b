#include "clients/connection/client.hpp"

#include <random>
#include <utility>

#include "clients/connection/backoff.hpp"
#include "clients/connection/ledger.hpp"
#include "clients/connection/websocket.hpp"
#include "protocol/codec.hpp"
#include "protocol/text.hpp"

namespace inarow {
namespace {

constexpr int replaced_code = 4001;
constexpr int too_many_requests = 429;
constexpr std::chrono::seconds hello_limit{20};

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
                        WebSocket::Events{.on_open = [this] { say_hello(); },
                                          .on_text = [this](auto text) { shared_from_this()->receive(text); },
                                          .on_hangup = [this](auto& why) { shared_from_this()->hung_up(why); }});
    }

    void send(Request request) {
        ledger_.add(std::move(request));
        flush();
    }

    void close() {
        if (stage_ == Stage::Over) return;
        stage_ = Stage::Closing;
        if (socket_) {
            timer_.cancel();
            socket_->close();
        } else {
            timer_.start({}, [this] { shared_from_this()->end(Farewell::Cause::Closed, "closed"); });
        }
    }

    [[nodiscard]] bool online() const { return stage_ == Stage::Online; }

    [[nodiscard]] bool settled() const { return ledger_.settled(); }

    void drop(Duration pause) {
        if (online()) connect_after(pause);
    }

private:
    enum class Stage : std::uint8_t { Connecting, Online, Closing, Over };

    void say_hello() {
        socket_->send(encode_request(request::Hello{.name = options_.name, .token = options_.token}));
        timer_.start(hello_limit, [this] { shared_from_this()->try_again(Trouble::Disconnected, "no answer", {}); });
    }

    void flush() {
        if (!online()) return;
        for (auto& text : ledger_.take_due()) socket_->send(std::move(text));
    }

    void receive(std::string_view text) {
        const auto message = decode_message(text);
        if (!message) return;
        if (online()) return deliver(*message);
        if (stage_ != Stage::Connecting) return;
        if (const auto* error = std::get_if<message::Error>(&message->content)) return turned_away(*error);
        if (const auto* welcome = std::get_if<message::Welcome>(&message->content)) {
            stage_ = Stage::Online;
            ever_welcomed_ = true;
            options_.token = welcome->token;
            timer_.cancel();
            recovered();
            ledger_.resume(*welcome);
            flush();
            events_.on_message(message->content, nullptr);
        }
    }

    void deliver(const DecodedMessage& message) {
        using enum Ledger::Verdict::Action;
        const auto verdict = ledger_.receive(message);
        if (verdict.action == HoldBack) return;
        if (verdict.action == Deliver) {
            if (verdict.answers) recovered();
            return events_.on_message(message.content, verdict.answers ? &*verdict.answers : nullptr);
        }
        const auto& error = std::get<message::Error>(message.content);
        if (!timer_.running()) {
            timer_.start(error.retry_after.value_or(Millis{}) + backoff_.next(), [this] {
                ledger_.retry();
                flush();
            });
        }
        report(Trouble::Busy, printable(error.message));
    }

    void turned_away(const message::Error& error) {
        const auto reason = printable(error.message);
        if (error.code == ErrorCode::Unavailable || error.code == ErrorCode::RateLimited) {
            return try_again(Trouble::Busy, reason, error.retry_after.value_or(Millis{}));
        }
        if (error.code != ErrorCode::BadToken) return end(Farewell::Cause::Refused, reason);
        if (!options_.token || !ever_welcomed_ || ledger_.playing()) return end(Farewell::Cause::Forgotten, reason);
        // A server may forget a player who has no game, and nothing is lost by starting as a new one.
        options_.token.reset();
        say_hello();
    }

    void hung_up(const Hangup& hangup) {
        if (stage_ == Stage::Closing) return end(Farewell::Cause::Closed, "closed");
        if (hangup.untrusted) return end(Farewell::Cause::Untrusted, hangup.reason);
        if (hangup.close_code == replaced_code) return end(Farewell::Cause::Replaced, "another connection took over");
        const auto trouble = hangup.http_status == too_many_requests ? Trouble::Busy : Trouble::Disconnected;
        try_again(trouble, hangup.reason, hangup.retry_after.value_or(std::chrono::seconds(0)));
    }

    void try_again(Trouble trouble, const std::string& reason, Duration at_least) {
        server_ = (server_ + 1) % options_.servers.size();
        const bool patient = ever_welcomed_ || options_.wait_for_server || trouble == Trouble::Busy;
        if (!patient) {
            return server_ == 0 ? end(Farewell::Cause::Unreachable, reason) : connect_after({});
        }
        if (!cut_off_since_) cut_off_since_ = now();
        if (now() + at_least - *cut_off_since_ >= options_.patience) {
            return end(ever_welcomed_ ? Farewell::Cause::Lost : Farewell::Cause::Unreachable, reason);
        }
        connect_after(at_least + backoff_.next());
        report(trouble, reason);
    }

    void connect_after(Duration pause) {
        stage_ = Stage::Connecting;
        socket_.reset();
        timer_.start(pause, [this] { connect(); });
    }

    void report(Trouble trouble, const std::string& reason) {
        if (!std::exchange(reported_, true) && events_.on_trouble) events_.on_trouble(trouble, reason);
    }

    void recovered() {
        reported_ = false;
        cut_off_since_.reset();
        backoff_.reset();
    }

    void end(Farewell::Cause cause, const std::string& reason) {
        stage_ = Stage::Over;
        socket_.reset();
        timer_.cancel();
        events_.on_end({cause, reason});
    }

    EventLoop& loop_;
    ClientOptions options_;
    Events events_;
    Ledger ledger_;
    Backoff backoff_{fresh_seed()};
    Timer timer_;  ///< For whichever comes next: a connection, the limit on a welcome, or a retry.
    std::optional<WebSocket> socket_;
    std::size_t server_ = 0;
    Stage stage_ = Stage::Connecting;
    std::optional<Instant> cut_off_since_;
    bool ever_welcomed_ = false;
    bool reported_ = false;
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

bool Client::settled() const {
    return session_->settled();
}

void Client::drop(Duration pause) {
    session_->drop(pause);
}

}  // namespace inarow
