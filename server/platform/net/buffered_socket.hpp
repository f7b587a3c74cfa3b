// The layer under a WebSocket. Beast writes one message at a time and keeps no queue; here a write only fills a
// buffer, so it never waits, frames never interleave, and all that has gathered leaves in one system call.
#pragma once

#include <functional>
#include <string>

#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>

#include "server/platform/net/asio.hpp"

namespace inarow::net {

class BufferedSocket {
public:
    using executor_type = Executor;

    /// `beast_wrote` is called when Beast has written by itself: a pong or a close frame.
    BufferedSocket(Socket socket, std::function<void()> beast_wrote)
        : socket_(std::move(socket)), beast_wrote_(std::move(beast_wrote)) {}

    Executor get_executor() { return socket_.get_executor(); }
    Socket& next_layer() { return socket_; }
    [[nodiscard]] std::size_t unsent() const { return output_.size() - sent_; }

    /// Hands the system as much as it takes now. Gives false if the connection is broken.
    bool flush() {
        if (unsent() == 0) return true;
        NetError error;
        sent_ += socket_.write_some(asio::buffer(output_) + sent_, error);
        if (sent_ >= unsent()) {
            output_.erase(0, std::exchange(sent_, 0));
            output_.shrink_to_fit();
        }
        return !error || error == asio::error::would_block;
    }

    template <class Buffers>
    std::size_t write_some(const Buffers& buffers, NetError& error) {
        error = {};
        return write_some(buffers);
    }

    template <class Buffers>
    std::size_t write_some(const Buffers& buffers) {
        const std::size_t before = output_.size();
        for (const asio::const_buffer part : beast::buffers_range_ref(buffers)) {
            output_.append(static_cast<const char*>(part.data()), part.size());
        }
        return output_.size() - before;
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        const std::size_t size = write_some(buffers);
        beast_wrote_();
        asio::post(get_executor(), beast::bind_front_handler(std::forward<Handler>(handler), NetError{}, size));
    }

    template <class Buffers, class... Error>
    std::size_t read_some(const Buffers& buffers, Error&... error) {
        return socket_.read_some(buffers, error...);
    }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        socket_.async_read_some(beast::buffers_front(buffers), std::forward<Handler>(handler));
    }

private:
    Socket socket_;
    std::function<void()> beast_wrote_;
    std::string output_;
    std::size_t sent_ = 0;
};

/// The close frame may still be in the buffer, so the WebSocket ends the socket itself, later.
template <class Handler>
void async_teardown(beast::role_type, BufferedSocket& socket, Handler&& handler) {
    asio::post(socket.get_executor(), beast::bind_front_handler(std::forward<Handler>(handler), NetError{}));
}

}  // namespace inarow::net
