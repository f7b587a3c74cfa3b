#include "clients/connection/listener.hpp"

#include <utility>

#include "clients/connection/transport.hpp"

namespace inarow::connection {

class Listener::Acceptor : public std::enable_shared_from_this<Acceptor> {
public:
    Acceptor(EventLoop& loop, std::function<void(Incoming&)> on_connection)
        : socket_(loop.state().io.get_executor(), {boost::asio::ip::address_v4::loopback(), 0}),
          on_connection_(std::move(on_connection)),
          retry_(loop) {}

    [[nodiscard]] std::uint16_t port() const { return socket_.local_endpoint().port(); }

    void accept_next() {
        socket_.async_accept([weak = weak_from_this()](Transport::ErrorCode error, Transport::Socket socket) {
            const auto self = weak.lock();
            if (!self) return;
            // The process may be out of file descriptors for a while.
            if (error)
                return self->retry_.start(std::chrono::milliseconds(100), [raw = self.get()] { raw->accept_next(); });
            self->accept_next();
            Incoming incoming{std::move(socket)};
            self->on_connection_(incoming);
        });
    }

private:
    boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, Transport::executor_type> socket_;
    std::function<void(Incoming&)> on_connection_;
    Timer retry_;
};

Listener::Listener(EventLoop& loop, std::function<void(Incoming&)> on_connection)
    : acceptor_(std::make_shared<Acceptor>(loop, std::move(on_connection))) {
    acceptor_->accept_next();
}

Listener::~Listener() = default;

ServerAddress Listener::address() const {
    return {.port = acceptor_->port()};
}

}  // namespace inarow::connection
