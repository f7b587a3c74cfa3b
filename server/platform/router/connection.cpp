#include "server/platform/router/connection.hpp"

#include <fmt/format.h>

#include "server/platform/db/failures.hpp"
#include "server/platform/prefetch.hpp"
#include "server/platform/router/router.hpp"

namespace inarow {
namespace {

bool is_wrong_guess(std::optional<ErrorCode> refusal) {
    return refusal == ErrorCode::NoSuchGame || refusal == ErrorCode::NoSuchRoom ||
           refusal == ErrorCode::NoSuchTournament;
}

void prefetch_all(const auto& states) {
    for (const auto& state : states) {
        if (state) prefetch(state.get());
    }
}

}  // namespace

Reply::Reply(const Message& message) : text(encode_message(message)) {
    if (const auto* error = std::get_if<message::Error>(&message)) refusal = error->code;
}

message::Error store_unavailable() {
    return {.code = ErrorCode::Unavailable,
            .message = "The server cannot store games just now; try again shortly.",
            .retry_after = Millis(500)};
}

message::Error rate_limited(std::string why, Millis wait) {
    return {.code = ErrorCode::RateLimited, .message = std::move(why), .retry_after = wait};
}

Connection::Connection(Router& router, EventLoop& loop, Link link, Transport& transport, AddressQuota::Claim socket,
                       std::shared_ptr<const std::string> site)
    : router_(router),
      loop_(loop),
      link_(link),
      transport_(&transport),
      socket_(std::move(socket)),
      site_(std::move(site)) {}

void Connection::receive(std::string_view text) {
    // The features' states come into the cache while the text is decoded.
    prefetch_all(states_);
    DecodedRequest decoded = decode_request(text);
    request_ = RequestNumber{static_cast<std::uint64_t>(request_) + 1};
    id_ = std::move(decoded.id);
    arrived_ = loop_.now();
    owes_reply_ = true;
    is_free_ = false;
    try {
        if (auto* request = std::get_if<Request>(&decoded.content)) return router_.dispatch(*this, *request);
        const auto& error = std::get<message::Error>(decoded.content);
        if (!charge()) return;
        if (is_wrong_guess(error.code)) check_guesses();
        reply(error);
    } catch (...) {
        reply(reply_to_exception());
    }
}

void Connection::run(Async<Reply> handler) {
    handler_.emplace(std::move(handler)).start([this] {
        try {
            reply(handler_->result());
        } catch (...) {
            reply(reply_to_exception());
        }
        handler_.reset();
        if (transport_ == nullptr) return router_.remove(*this);
        read_next_if_ready();
    });
}

Reply Connection::reply_to_exception() {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return refusal.error;
    } catch (const StoreFailure&) {
        return store_unavailable();
    }
}

void Connection::disconnect() {
    transport_ = nullptr;
    --router_.open_connections_;
    if (!handler_) router_.remove(*this);
}

void Connection::prefetch() const {
    if (transport_ != nullptr) transport_->prefetch();
    prefetch_all(states_);
}

void Connection::send(std::string_view text, Urgency urgency) {
    if (transport_ != nullptr) transport_->send(text, urgency);
}

void Connection::close(CloseCode code, std::string_view reason) {
    if (transport_ != nullptr) transport_->close(code, reason);
}

void Connection::reply(Reply reply) {
    if (reply.text.empty() || !std::exchange(owes_reply_, false)) return;
    if (id_) add_id(reply.text, *id_);
    // A client that has heard the refusal could otherwise guess again on another thread before this one is counted.
    if (is_wrong_guess(reply.refusal)) count_guess();
    if (reply.refusal) router_.refusals_.add(*reply.refusal);
    send(reply.text);
    has_succeeded_ = has_succeeded_ || (leaves_trace_ && !reply.refusal);

    // Refusing a flood at full speed would still take a whole core.
    constexpr std::size_t refusals_between_pauses = 16;
    if (reply.refusal == ErrorCode::RateLimited && ++times_limited_ % refusals_between_pauses == 0) {
        pause_reading();
        backoff_ = std::make_unique<Timer>(loop_);
        backoff_->start(loop_.now() + Millis(2), [this] { resume_reading(); });
    }
    read_next_if_ready();
}

void Connection::resume_reading() {
    --pauses_;
    read_next_if_ready();
}

void Connection::read_next_if_ready() {
    if (transport_ != nullptr && !owes_reply_ && !handler_ && pauses_ == 0) transport_->read_next();
}

bool Connection::charge() {
    const Rate rate = router_.request_rate_;
    const auto wait = bucket_.take(rate, loop_.now());
    if (wait)
        reply(rate_limited(fmt::format("This connection may send {:g} requests a second.", rate.per_second), *wait));
    return !wait;
}

void Connection::check_guesses() {
    if (const auto wait = router_.guesses_.shortage(address(), loop_.now())) {
        throw Refusal{rate_limited("Too many unknown rooms or games have been tried from this address.", *wait)};
    }
}

void Connection::count_guess() {
    router_.guesses_.charge(address(), loop_.now());
}

}  // namespace inarow
