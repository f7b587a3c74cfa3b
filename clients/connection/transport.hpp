// This is the byte stream under a WebSocket. Only this library's own files include it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/role.hpp>

#include "clients/connection/address.hpp"
#include "clients/connection/loop_state.hpp"

namespace inarow::connection {

/// A TCP stream, with or without TLS. It erases the types of Beast's buffers and handlers, so that the WebSocket code
/// is compiled once for both kinds, and the TCP and TLS code once for all of Beast's operations.
class Transport {
public:
    using ErrorCode = boost::system::error_code;
    using executor_type = EventLoop::State::Executor;
    using Tcp = boost::asio::ip::tcp;
    using Socket = boost::asio::basic_stream_socket<Tcp, executor_type>;

    explicit Transport(EventLoop& loop) : loop_(loop.state()), socket_(loop_.io.get_executor()) {}

    /// Call before connect(). Throws std::runtime_error if the CA file cannot be used.
    void use_tls(const std::string& host, const std::string& ca_file);
    /// `done` must keep the transport alive.
    void connect(const ServerAddress& address, std::function<void(ErrorCode)> done);
    /// Takes an accepted socket, in place of connect().
    void adopt(Socket socket);
    /// Why the server's certificate was refused, if it was.
    [[nodiscard]] std::optional<std::string> certificate_problem();
    void close();

    executor_type get_executor() { return socket_.get_executor(); }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        boost::asio::mutable_buffer first;
        const auto end = boost::asio::buffer_sequence_end(buffers);
        for (auto each = boost::asio::buffer_sequence_begin(buffers); each != end && first.size() == 0; ++each) {
            first = *each;
        }
        read(first, Completion(std::forward<Handler>(handler)));
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        outgoing_.resize(boost::asio::buffer_size(buffers));
        boost::asio::buffer_copy(boost::asio::buffer(outgoing_), buffers);
        write(Completion(std::forward<Handler>(handler)));
    }

    friend void beast_close_socket(Transport& transport) { transport.close(); }

    /// The WebSocket's own closing handshake has already shown that nothing was cut short.
    template <class Handler>
    friend void async_teardown(boost::beast::role_type, Transport& transport, Handler&& handler) {
        transport.close();
        transport.complete(Completion(
            [handler = std::forward<Handler>(handler)](ErrorCode error, std::size_t) mutable { handler(error); }));
    }

private:
    /// A std::function that can hold Beast's move-only handlers.
    class Completion {
    public:
        template <class Handler>
        explicit Completion(Handler handler) : held_(std::make_unique<Holder<Handler>>(std::move(handler))) {}
        void operator()(ErrorCode error, std::size_t bytes) { held_->call(error, bytes); }

    private:
        struct Held {
            virtual ~Held() = default;
            virtual void call(ErrorCode error, std::size_t bytes) = 0;
        };
        template <class Handler>
        struct Holder final : Held {
            explicit Holder(Handler&& from) : handler(std::move(from)) {}
            void call(ErrorCode error, std::size_t bytes) override { handler(error, bytes); }
            Handler handler;
        };
        std::unique_ptr<Held> held_;
    };

    void connect_to_next(std::vector<Tcp::endpoint> endpoints, std::function<void(ErrorCode)> done);
    void read(boost::asio::mutable_buffer buffer, Completion done);
    void write(Completion done);
    void complete(Completion done);

    EventLoop::State& loop_;
    Socket socket_;
    std::unique_ptr<boost::asio::ssl::stream<Socket&>> tls_;
    std::string outgoing_;
    bool closed_ = false;
};

struct Incoming {
    Transport::Socket socket;
};

}  // namespace inarow::connection
