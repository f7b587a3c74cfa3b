// One thread with its event loop and its WebSockets.
#pragma once

#include <deque>
#include <list>
#include <memory>
#include <thread>
#include <vector>

#include "server/platform/event_loop.hpp"
#include "server/platform/net/asio.hpp"
#include "server/platform/net/net_config.hpp"
#include "server/platform/router/transport.hpp"

namespace inarow::net {

class WebSocket;

class NetworkThread final : public EventLoop {
public:
    using WebSockets = std::list<std::shared_ptr<WebSocket>>;

    NetworkThread(const NetConfig& config, std::size_t index);

    [[nodiscard]] Instant now() const override;
    [[nodiscard]] WallTime wall_now() const override;
    void post(Task task) override;
    void set_alarm(Instant at, Task task) override;

    void start();
    /// Any thread may call this. The thread ends when its sockets have, or at the deadline.
    void close_all(CloseCode code, Instant deadline);
    void join() { thread_.join(); }

    Executor executor() { return io_.get_executor(); }
    [[nodiscard]] const NetConfig& config() const { return config_; }
    [[nodiscard]] bool is_closing() const { return closing_; }

    WebSockets::iterator add(std::shared_ptr<WebSocket> socket);
    void remove(WebSockets::iterator entry);
    void flush_later(std::shared_ptr<WebSocket> socket, Urgency urgency);
    /// Each thread may hold its share of the limit on unread output.
    void count_backlog(std::size_t before, std::size_t after);

private:
    void run();
    void flush();
    void check_silence();

    const NetConfig& config_;
    asio::io_context io_{1};
    Alarm alarm_{io_};
    Alarm silence_timer_{io_};
    WebSockets sockets_;
    std::vector<std::shared_ptr<WebSocket>> urgent_;
    std::deque<std::shared_ptr<WebSocket>> deferred_;

    bool closing_ = false;

    std::size_t backlog_bytes_ = 0;
    std::thread thread_;
};

}  // namespace inarow::net
