// One thread with its event loop and its WebSockets.
#pragma once

#include <atomic>
#include <deque>
#include <list>
#include <memory>
#include <thread>
#include <vector>

#include "server/net/asio.hpp"
#include "server/net/net_config.hpp"
#include "server/service/channel.hpp"
#include "server/service/worker.hpp"

namespace inarow {

class Connection;

class NetworkThread final : public Loop {
public:
    using Connections = std::list<std::shared_ptr<Connection>>;

    /// `open_sockets` counts over all threads.
    NetworkThread(const NetConfig& config, std::atomic<std::size_t>& open_sockets);

    [[nodiscard]] Instant now() const override;
    [[nodiscard]] WallTime wall_now() const override;
    void post(Task task) override;
    void set_alarm(Instant at, Task task) override;

    void start(Worker& worker);
    /// From any thread. The thread ends when its connections have, or at the deadline.
    void close_all(CloseCode code, Instant deadline);
    void join() { thread_.join(); }

    Executor executor() { return io_.get_executor(); }
    [[nodiscard]] const NetConfig& config() const { return config_; }
    [[nodiscard]] Worker& worker() const { return *worker_; }
    [[nodiscard]] std::atomic<std::size_t>& open_sockets() const { return open_sockets_; }
    [[nodiscard]] bool is_closing() const { return closing_; }

    Connections::iterator add(std::shared_ptr<Connection> connection);
    void remove(Connections::iterator entry);
    void flush_later(std::shared_ptr<Connection> connection, Urgency urgency);
    /// Each thread may hold its share of the limit on unread output.
    void count_backlog(std::size_t before, std::size_t after);

private:
    void run();
    void flush();
    void patrol();

    const NetConfig& config_;
    std::atomic<std::size_t>& open_sockets_;
    asio::io_context io_{1};
    Alarm alarm_{io_};
    Alarm patrol_{io_};
    Worker* worker_ = nullptr;
    Connections connections_;
    std::vector<std::shared_ptr<Connection>> urgent_;
    std::deque<std::shared_ptr<Connection>> patient_;

    bool closing_ = false;

    std::size_t backlog_bytes_ = 0;
    std::thread thread_;
};

}  // namespace inarow
