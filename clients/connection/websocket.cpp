#include "clients/connection/websocket.hpp"

#include <charconv>
#include <list>
#include <stdexcept>
#include <utility>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "clients/connection/transport.hpp"

namespace inarow::connection {
namespace {

namespace websocket = boost::beast::websocket;
using std::chrono::seconds;

constexpr seconds open_timeout{10};
constexpr seconds close_timeout{2};
constexpr seconds idle_timeout{30};  // Beast sends one ping half way through, far below the server's limit on pings.
constexpr std::size_t max_message_bytes = std::size_t{1} << 20;

CloseReason refusal(const websocket::response_type& response) {
    CloseReason closed{.http_status = static_cast<int>(response.result_int())};
    closed.reason = "HTTP " + std::to_string(closed.http_status) + " " +
                    std::string(boost::beast::http::obsolete_reason(response.result()));
    const auto header = response[boost::beast::http::field::retry_after];
    if (unsigned wait = 0; std::from_chars(header.data(), header.data() + header.size(), wait).ec == std::errc{}) {
        closed.retry_after = seconds(wait);
    }
    return closed;
}

}  // namespace

class WebSocket::Stream : public std::enable_shared_from_this<Stream> {
public:
    Stream(EventLoop& loop, Events events) : events_(std::move(events)), socket_(loop), deadline_(loop) {}

    void open(const ServerAddress& address, const std::string& ca_file) {
        try {
            if (address.tls) transport().use_tls(address.host, ca_file);
        } catch (const std::runtime_error& error) {
            return finish_after({}, {.reason = error.what(), .untrusted = true});
        }
        finish_after(open_timeout, {.reason = "no answer"});
        transport().connect(address, [self = shared_from_this(), address](ErrorCode error) {
            if (error) return self->fail(error);
            self->upgrade(address);
        });
    }

    void accept(Incoming& incoming) {
        transport().adopt(std::move(incoming.socket));
        finish_after(open_timeout, {.reason = "no upgrade"});
        socket_.read_message_max(max_message_bytes);
        socket_.async_accept([self = shared_from_this()](ErrorCode error) {
            if (error) return self->fail(error);
            self->opened(websocket::stream_base::none());
        });
    }

    void send(std::string text) {
        if (finished_ || closing_) return;
        outbox_.push_back(std::move(text));
        if (outbox_.size() == 1) write_next();
    }

    void close() {
        if (finished_ || std::exchange(closing_, true)) return;
        const bool can_send_close = open_ && reading_;
        finish_after(can_send_close ? close_timeout : seconds(0), {.reason = "closed"});
        if (can_send_close && outbox_.empty()) write_next();
    }

    void stop_reading() {
        reading_ = false;
        set_idle_timeout(websocket::stream_base::none());
    }

    void abandon() {
        finished_ = true;
        transport().close();
    }

private:
    using ErrorCode = Transport::ErrorCode;

    Transport& transport() { return socket_.next_layer(); }

    void set_idle_timeout(Duration limit) {
        socket_.set_option(websocket::stream_base::timeout{
            .handshake_timeout = websocket::stream_base::none(), .idle_timeout = limit, .keep_alive_pings = true});
    }

    void upgrade(const ServerAddress& address) {
        socket_.read_message_max(max_message_bytes);
        auto response = std::make_shared<websocket::response_type>();
        socket_.async_handshake(*response, authority(address), address.path,
                                [self = shared_from_this(), response](ErrorCode error) {
                                    if (error == websocket::error::upgrade_declined) {
                                        return self->finish(refusal(*response));
                                    }
                                    if (error) return self->fail(error);
                                    self->opened(idle_timeout);
                                });
    }

    void opened(Duration idle_limit) {
        if (finished_ || closing_) return;
        open_ = true;
        deadline_.cancel();
        set_idle_timeout(idle_limit);
        events_.on_open();
        read_next();
    }

    void read_next() {
        if (finished_ || !reading_) return;
        socket_.async_read(inbox_, [self = shared_from_this()](ErrorCode error, std::size_t bytes) {
            if (error) return self->fail(error);
            if (self->finished_) return;
            self->events_.on_text({static_cast<const char*>(self->inbox_.data().data()), bytes});
            self->inbox_.clear();
            self->read_next();
        });
    }

    // While a read is pending, it is left to report a failure, since it may first bring the server's last words.
    void write_next() {
        if (finished_) return;
        if (!outbox_.empty()) {
            socket_.async_write(boost::asio::buffer(outbox_.front()),
                                [self = shared_from_this()](ErrorCode error, std::size_t) {
                                    if (error && !self->reading_) self->fail(error);
                                    if (error) return;
                                    self->outbox_.pop_front();
                                    self->write_next();
                                });
        } else if (closing_ && socket_.is_open()) {
            socket_.async_close(websocket::close_code::normal, [self = shared_from_this()](ErrorCode) {});
        }
    }

    void fail(ErrorCode error) {
        CloseReason closed{.reason = error.message(), .close_code = socket_.reason().code};
        if (const auto problem = transport().certificate_problem()) {
            closed.reason = "the server's certificate is refused: " + *problem;
            closed.untrusted = true;
        } else if (closed.close_code != 0) {
            closed.reason = "the server closed the connection with code " + std::to_string(closed.close_code);
        } else if (error == boost::beast::error::timeout) {
            closed.reason = "the server has gone silent";
        } else if (error == boost::asio::error::eof || error == boost::asio::ssl::error::stream_truncated) {
            closed.reason = "the connection was cut";
        }
        finish(closed);
    }

    void finish_after(Duration delay, CloseReason closed) {
        deadline_.start(delay, [this, closed = std::move(closed)] { shared_from_this()->finish(closed); });
    }

    void finish(const CloseReason& closed) {
        if (finished_) return;
        abandon();
        events_.on_close(closed);
    }

    Events events_;
    websocket::stream<Transport, false> socket_;
    Timer deadline_;
    boost::beast::flat_buffer inbox_;
    std::list<std::string> outbox_;
    bool open_ = false;
    bool reading_ = true;
    bool closing_ = false;
    bool finished_ = false;
};

WebSocket::WebSocket(EventLoop& loop, const ServerAddress& address, const std::string& ca_file, Events events)
    : stream_(std::make_shared<Stream>(loop, std::move(events))) {
    stream_->open(address, ca_file);
}

WebSocket::WebSocket(EventLoop& loop, Incoming& incoming, Events events)
    : stream_(std::make_shared<Stream>(loop, std::move(events))) {
    stream_->accept(incoming);
}

WebSocket::~WebSocket() {
    stream_->abandon();
}

void WebSocket::send(std::string text) {
    stream_->send(std::move(text));
}

void WebSocket::close() {
    stream_->close();
}

void WebSocket::stop_reading() {
    stream_->stop_reading();
}

}  // namespace inarow::connection
