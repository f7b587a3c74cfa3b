// One WebSocket: it hands messages to its connection, and keeps what that sends within bounds.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/platform/net/buffered_socket.hpp"
#include "server/platform/net/network_thread.hpp"
#include "server/platform/router/router.hpp"

namespace inarow::net {

using UpgradeRequest = beast::http::request<beast::http::empty_body>;

class WebSocket final : public Transport, public std::enable_shared_from_this<WebSocket> {
public:
    WebSocket(NetworkThread& thread, Socket socket);

    /// Answers the upgrade request, and from then on belongs to its thread.
    void open(Router& router, const UpgradeRequest& request, AddressQuota::Claim claim, std::string site);

    void prefetch() const override;
    void send(std::string_view text, Urgency urgency) override;
    void read_next() override;
    void close(CloseCode code, std::string_view reason) override;

    void flush();
    void check_silence(Instant now);
    /// Ends it without a close frame.
    void drop();
    /// Output that the system would not take.
    [[nodiscard]] std::size_t backlog() const { return backlog_; }

private:
    enum class State : std::uint8_t { Open, Closing, Lingering, Gone };

    void received(NetError error, std::size_t size);
    void flush_later(Urgency urgency);
    void end_connection();
    void linger();
    void discard_input();
    BufferedSocket& buffered() { return stream_.next_layer(); }
    Socket& socket() { return buffered().next_layer(); }

    NetworkThread& thread_;
    NetworkThread::WebSockets::iterator entry_;
    beast::websocket::stream<BufferedSocket, false> stream_;
    Connection* connection_ = nullptr;

    /// Most requests fit; a longer one gathers in `long_request_`.
    std::array<char, 192> input_{};
    std::string long_request_;

    Instant heard_at_;  ///< Once it is closing, this is when that began.
    std::size_t backlog_ = 0;
    TokenBucket control_frames_;
    State state_ = State::Open;
    std::optional<Urgency> flush_due_;
    std::uint8_t pings_sent_ = 0;
    bool reading_ = false;
    bool awaiting_room_ = false;
};

}  // namespace inarow::net
