#include "server/platform/net/websocket.hpp"

#include <tuple>

#include "server/platform/prefetch.hpp"

namespace inarow::net {

namespace websocket = beast::websocket;

WebSocket::WebSocket(NetworkThread& thread, Socket socket)
    : thread_(thread), stream_(std::move(socket), [this] { flush_later(Urgency::Now); }), heard_at_(thread.now()) {}

void WebSocket::open(Router& router, const UpgradeRequest& request, AddressQuota::Claim claim, std::string site) {
    entry_ = thread_.add(shared_from_this());
    NetError error;
    std::ignore = socket().non_blocking(true, error);
    if (error) return drop();
    stream_.auto_fragment(false);
    stream_.read_message_max(max_request_bytes);
    stream_.control_callback([this](websocket::frame_type, beast::string_view) {
        if (state_ != State::Open) return;
        heard_at_ = thread_.now();
        // Beast answers a ping by itself, so one that is over the limit cannot be refused, nor made to wait.
        constexpr CloseCode policy_violation{1008};
        const bool is_asked_for = std::exchange(pings_sent_, 0) > 0;
        if (!is_asked_for && control_frames_.take(thread_.config().limits.connection_rate(), heard_at_)) {
            close(policy_violation, "too many pings");
        }
    });
    stream_.accept(request, error);
    if (error) return linger();
    flush_later(Urgency::Now);
    connection_ = &router.connect(thread_, *this, std::move(claim), std::move(site));
    read_next();
}

void WebSocket::prefetch() const {
    inarow::prefetch(this);
    inarow::prefetch(&stream_.next_layer());
}

void WebSocket::send(std::string_view text, Urgency urgency) {
    if (state_ != State::Open || !stream_.is_open()) return;
    NetError error;
    stream_.write(asio::buffer(text), error);
    // It is sent at once, while the buffers are in the cache. A failure ends the connection, so that is handled later.
    const bool is_sent = urgency == Urgency::Now && !awaiting_room_ && buffered().flush() && buffered().unsent() == 0;
    if (!is_sent) flush_later(urgency);
}

void WebSocket::read_next() {
    if (state_ != State::Open) return;
    reading_ = true;
    stream_.async_read_some(asio::buffer(input_), [self = shared_from_this()](NetError error, std::size_t size) {
        self->received(error, size);
    });
}

void WebSocket::received(NetError error, std::size_t size) {
    reading_ = false;
    if (error) return linger();
    if (state_ != State::Open) return;
    heard_at_ = thread_.now();
    pings_sent_ = 0;
    const std::string_view part(input_.data(), size);
    if (stream_.is_message_done() && long_request_.empty()) return connection_->receive(part);
    long_request_ += part;
    if (!stream_.is_message_done()) return read_next();
    connection_->receive(std::exchange(long_request_, {}));
    long_request_.shrink_to_fit();
}

void WebSocket::close(CloseCode code, std::string_view reason) {
    if (state_ != State::Open) return;
    state_ = State::Closing;
    heard_at_ = thread_.now();
    const websocket::close_reason why(static_cast<websocket::close_code>(code), {reason.data(), reason.size()});
    asio::post(thread_.executor(), [self = shared_from_this(), why] {
        self->end_connection();
        // Otherwise the peer's close came first, and Beast must not be asked to close twice.
        if (self->state_ == State::Closing && self->stream_.is_open()) {
            self->stream_.async_close(why, [self](NetError) { self->linger(); });
        }
    });
}

void WebSocket::flush_later(Urgency urgency) {
    if (flush_due_ && *flush_due_ <= urgency) return;
    flush_due_ = urgency;
    thread_.flush_later(shared_from_this(), urgency);
}

void WebSocket::flush() {
    flush_due_.reset();
    if (state_ == State::Gone) return;
    if ((!awaiting_room_ && !buffered().flush()) || buffered().unsent() > max_unread_bytes) return drop();
    if (buffered().unsent() == 0 && state_ == State::Lingering) {
        NetError ignored;
        std::ignore = socket().shutdown(Socket::shutdown_send, ignored);
    }
    if (buffered().unsent() > 0 && !std::exchange(awaiting_room_, true)) {
        socket().async_wait(Socket::wait_write, [self = shared_from_this()](NetError) {
            self->awaiting_room_ = false;
            self->flush();
        });
    }
    const std::size_t before = std::exchange(backlog_, buffered().unsent());
    thread_.count_backlog(before, backlog_);
}

void WebSocket::check_silence(Instant now) {
    constexpr std::chrono::seconds closing_limit{2};
    constexpr int pings_before_dropping = 2;
    if (state_ != State::Open) {
        if (now - heard_at_ > closing_limit) drop();
    } else if (!reading_) {
        heard_at_ = now;  // The client cannot be heard while its request is in hand.
    } else if (now - heard_at_ >= thread_.config().ping_after * (pings_sent_ + 1)) {
        if (pings_sent_++ == pings_before_dropping) return drop();
        NetError ignored;
        if (stream_.is_open()) stream_.ping({}, ignored);
        flush_later(Urgency::Soon);
    }
}

void WebSocket::drop() {
    if (std::exchange(state_, State::Gone) == State::Gone) return;
    end_connection();
    NetError ignored;
    std::ignore = socket().close(ignored);
    thread_.count_backlog(std::exchange(backlog_, 0), 0);
    thread_.remove(entry_);
}

void WebSocket::end_connection() {
    if (connection_ != nullptr) std::exchange(connection_, nullptr)->disconnect();
}

/// Closing a socket that has unread input resets it, and the peer could lose what was sent last.
void WebSocket::linger() {
    if (state_ == State::Lingering || state_ == State::Gone) return;
    state_ = State::Lingering;
    heard_at_ = thread_.now();
    end_connection();
    flush();
    discard_input();
}

void WebSocket::discard_input() {
    long_request_.resize(max_request_bytes);
    socket().async_read_some(asio::buffer(long_request_), [self = shared_from_this()](NetError error, std::size_t) {
        if (error) return self->drop();
        self->discard_input();
    });
}

}  // namespace inarow::net
