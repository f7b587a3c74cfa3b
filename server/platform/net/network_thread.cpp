#include "server/platform/net/network_thread.hpp"

#include <algorithm>

#include <boost/asio/post.hpp>

#include "server/platform/net/websocket.hpp"

namespace inarow::net {
namespace {

/// A commit, and waking a thread, cost about the same however many moves they serve. So while moves come
/// several to a turn it pays to let more gather. A lone game's come one at a time, and never wait.
std::chrono::microseconds time_to_gather(std::size_t last_batch) {
    constexpr std::chrono::microseconds for_each_move{300};
    constexpr std::chrono::microseconds longest{700};
    return std::min(for_each_move * (static_cast<long>(last_batch) - 1), longest);
}

}  // namespace

NetworkThread::NetworkThread(const NetConfig& config, std::size_t index) : EventLoop(index), config_(config) {}

Instant NetworkThread::now() const {
    return std::chrono::steady_clock::now();
}

WallTime NetworkThread::wall_now() const {
    return std::chrono::floor<Millis>(std::chrono::system_clock::now());
}

void NetworkThread::post(Task task) {
    asio::post(io_, std::move(task));
}

void NetworkThread::set_alarm(Instant at, Task task) {
    alarm_.expires_at(at);
    alarm_.async_wait([task = std::move(task)](NetError error) {
        if (!error) task();
    });
}

void NetworkThread::start() {
    check_silence();
    thread_ = std::thread([this] { run(); });
}

void NetworkThread::run() {
    constexpr std::chrono::microseconds longest_turn{2000};
    while (!io_.stopped()) {
        if (urgent_.empty() && deferred_.empty()) io_.run_one();
        const Instant turn_ends = now() + longest_turn;
        bool busy = true;
        while (busy && now() < turn_ends) busy = io_.poll_one() > 0;
        flush();
        const std::size_t batch = end_turn();
        if (!busy && deferred_.empty()) std::this_thread::sleep_for(time_to_gather(batch));
    }
}

void NetworkThread::close_all(CloseCode code, Instant deadline) {
    post([this, code, deadline] {
        closing_ = true;
        for (const auto& socket : sockets_) {
            socket->close(code, code == CloseCode::GoingAway ? "the server is stopping" : "the server is restarting");
        }
        silence_timer_.expires_at(sockets_.empty() ? now() : deadline);
        silence_timer_.async_wait([this](NetError) { io_.stop(); });
    });
}

NetworkThread::WebSockets::iterator NetworkThread::add(std::shared_ptr<WebSocket> socket) {
    return sockets_.insert(sockets_.end(), std::move(socket));
}

void NetworkThread::remove(WebSockets::iterator entry) {
    sockets_.erase(entry);
    if (closing_ && sockets_.empty()) io_.stop();
}

void NetworkThread::flush_later(std::shared_ptr<WebSocket> socket, Urgency urgency) {
    if (urgency == Urgency::Now) {
        urgent_.push_back(std::move(socket));
    } else {
        deferred_.push_back(std::move(socket));
    }
}

/// Watchers are written to a few at a time, between moves. When they fall behind, one write carries several messages.
void NetworkThread::flush() {
    constexpr int deferred_per_turn = 4;

    for (const auto& socket : std::exchange(urgent_, {})) socket->flush();
    for (int count = 0; count < deferred_per_turn && !deferred_.empty(); ++count) {
        const auto socket = std::move(deferred_.front());
        deferred_.pop_front();
        socket->flush();
    }
}

void NetworkThread::count_backlog(std::size_t before, std::size_t after) {
    backlog_bytes_ = backlog_bytes_ - before + after;
    if (after <= before) return;
    while (backlog_bytes_ > max_unread_bytes_in_all / config_.threads) {
        const auto furthest_behind = *std::ranges::max_element(sockets_, {}, &WebSocket::backlog);
        furthest_behind->drop();
    }
}

/// One look at every socket now and then is far cheaper than a timer that each message resets.
void NetworkThread::check_silence() {
    const Instant time = now();
    for (auto entry = sockets_.begin(); entry != sockets_.end();) {
        const auto socket = *entry++;
        socket->check_silence(time);
    }
    silence_timer_.expires_after(std::clamp(config_.ping_after / 4, Millis(1), Millis(500)));
    silence_timer_.async_wait([this](NetError error) {
        if (!error && !closing_) check_silence();
    });
}

}  // namespace inarow::net
