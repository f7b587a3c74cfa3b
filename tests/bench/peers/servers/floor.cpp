// The cost of Boost.Beast alone: pairs connections and answers every frame with one canned
// frame to each player. No parsing, no rules, one thread. Usage: floor PORT
#include <cstdio>
#include <memory>
#include <string>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/websocket.hpp>

#include "tests/bench/peers/servers/floor_messages.hpp"

namespace asio = boost::asio;
namespace beast = boost::beast;
using tcp = asio::ip::tcp;
// Naming the executor avoids the type-erased default, which costs time on every operation.
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
using Acceptor = asio::basic_socket_acceptor<tcp, Executor>;

class Player : public std::enable_shared_from_this<Player> {
public:
    explicit Player(Socket socket) : ws_(std::move(socket)) {}

    void start() {
        ws_.auto_fragment(false);
        ws_.read_message_max(4096);
        ws_.async_accept([self = shared_from_this()](beast::error_code error) {
            if (error) return;
            self->pair();
            self->read();
        });
    }

private:
    void pair() {
        static std::weak_ptr<Player> waiting;
        auto other = waiting.lock();
        if (!other) {
            waiting = weak_from_this();
            return;
        }
        waiting.reset();
        opponent_ = other;
        other->opponent_ = weak_from_this();
        other->send(game_for_x);
        send(game_for_o);
    }

    void read() {
        ws_.async_read(in_, [self = shared_from_this()](beast::error_code error, std::size_t) {
            if (error) return;
            self->in_.clear();
            if (auto other = self->opponent_.lock()) {
                self->send(canned_move);
                other->send(canned_move);
            }
            self->read();
        });
    }

    // Only canned_move can ever wait behind another write, so a count serves as the queue.
    void send(std::string_view text) {
        if (unsent_++ == 0) write(text);
    }

    void write(std::string_view text) {
        ws_.async_write(asio::buffer(text), [self = shared_from_this()](beast::error_code error, std::size_t) {
            if (!error && --self->unsent_ > 0) self->write(canned_move);
        });
    }

    beast::websocket::stream<Socket, false> ws_;  // false: no permessage-deflate
    beast::flat_buffer in_;
    std::weak_ptr<Player> opponent_;
    std::size_t unsent_ = 0;
};

static void accept_next(Acceptor& acceptor) {
    acceptor.async_accept([&acceptor](beast::error_code error, Socket socket) {
        if (!error) socket.set_option(tcp::no_delay(true));
        if (!error) std::make_shared<Player>(std::move(socket))->start();
        accept_next(acceptor);
    });
}

int main(int argc, char** argv) try {
    if (argc != 2) return std::fputs("usage: floor PORT\n", stderr), 2;
    const auto port = static_cast<unsigned short>(std::stoi(argv[1]));
    asio::io_context io(1);
    Acceptor acceptor(io.get_executor(), {asio::ip::address_v4::loopback(), port});
    accept_next(acceptor);
    std::printf("listening on ws://127.0.0.1:%u/ws\n", port);
    std::fflush(stdout);
    io.run();
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
