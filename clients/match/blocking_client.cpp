#include "clients/match/blocking_client.hpp"

#include <deque>
#include <mutex>
#include <utility>

#include "clients/match/errors.hpp"

namespace inarow::match {
namespace {

template <class... Kinds, class Variant>
bool holds_any(const Variant& value) {
    return (std::holds_alternative<Kinds>(value) || ...);
}

}  // namespace

struct BlockingClient::Shared {
    std::function<void()> wake;
    std::unique_ptr<connection::Client> client;  ///< Only the loop's thread uses it.

    std::mutex mutex;
    std::deque<Message> updates;
    std::optional<Message> reply;
    std::optional<std::string> failure;

    void receive(const Message& message, const Request* answers) {
        const bool asked = answers != nullptr && holds_any<request::Host, request::Join, request::Cancel>(*answers);
        const auto* error = std::get_if<message::Error>(&message);
        // Moves are checked before they are sent, so the only fair refusal is that the game ended meanwhile.
        if (error != nullptr && answers != nullptr && !asked && error->code != ErrorCode::GameOver) {
            return fail(error->message);
        }
        const std::scoped_lock lock(mutex);
        if (asked) reply = message;
        if (holds_any<message::Game, message::Moved, message::Presence, message::Refused>(message))
            updates.push_back(message);
        wake();
    }

    void fail(const std::string& reason) {
        const std::scoped_lock lock(mutex);
        if (!failure) failure = reason;
        wake();
    }

    std::optional<Message> take_reply() {
        const std::scoped_lock lock(mutex);
        if (failure) throw ServerError(*failure);
        return std::exchange(reply, std::nullopt);
    }
};

BlockingClient::BlockingClient(connection::EventLoop& loop, connection::ClientOptions options, const Poller& poller)
    : loop_(loop), poller_(poller), shared_(std::make_shared<Shared>()) {
    shared_->wake = poller.waker();
    loop.post([&loop, options = std::move(options), shared = shared_] {
        Shared* const self = shared.get();
        connection::Client::Events events{
            .on_message = [self](const Message& message, const Request* answers) { self->receive(message, answers); },
            .on_retry =
                [self](connection::RetryCause cause, const std::string& reason) {
                    // An outage costs the players time, and a script its connection.
                    if (cause == connection::RetryCause::Disconnected) self->fail(reason);
                },
            .on_end = [self](const connection::Termination& termination) { self->fail(termination.reason); },
        };
        self->client = std::make_unique<connection::Client>(loop, options, std::move(events));
    });
}

BlockingClient::~BlockingClient() {
    loop_.post([shared = std::move(shared_)] { shared->client.reset(); });
}

void BlockingClient::send(Request request) {
    loop_.post([shared = shared_, request = std::move(request)] { shared->client->send(request); });
}

Message BlockingClient::call(const Request& request) {
    const Instant deadline = now() + std::chrono::minutes(1);
    for (;;) {
        send(request);
        std::optional<Message> reply;
        while (!(reply = shared_->take_reply())) {
            if (!poller_.wait(deadline)) throw ServerError("the server has not answered for a minute");
        }
        const auto* error = std::get_if<message::Error>(&*reply);
        if (error == nullptr || !is_busy(error->code)) return std::move(*reply);
        if (now() > deadline) throw ServerError(error->message);
        poller_.sleep(error->retry_after.value_or(std::chrono::seconds(1)));
    }
}

std::optional<Message> BlockingClient::take() {
    const std::scoped_lock lock(shared_->mutex);
    if (shared_->failure) throw ServerError(*shared_->failure);
    if (shared_->updates.empty()) return std::nullopt;
    Message next = std::move(shared_->updates.front());
    shared_->updates.pop_front();
    return next;
}

}  // namespace inarow::match
