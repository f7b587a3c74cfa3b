// One client's side of the protocol: one reply to each request, in order. It knows no request by name.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include <boost/container/small_vector.hpp>

#include "server/platform/async.hpp"
#include "server/platform/event_loop.hpp"
#include "server/platform/limits/limits.hpp"
#include "server/platform/link.hpp"
#include "server/platform/router/reply.hpp"
#include "server/platform/router/transport.hpp"

namespace inarow {

class Router;

/// Counts a connection's requests, so that an answer which is no longer awaited can be dropped.
enum class RequestNumber : std::uint64_t {};

/// What a feature remembers about a connection derives from this.
struct ConnectionState {
    virtual ~ConnectionState() = default;
};

/// It lives on one loop, and outlasts its socket until its handler has returned.
class Connection {
public:
    /// `site` is where this client reached the server, for links.
    Connection(Router& router, EventLoop& loop, Link link, Transport& transport, AddressQuota::Claim socket,
               std::shared_ptr<const std::string> site);

    // The transport calls these two. It reads no further until it is told to.
    void receive(std::string_view text);
    void disconnect();

    [[nodiscard]] EventLoop& loop() const { return loop_; }
    [[nodiscard]] const Link& link() const { return link_; }
    [[nodiscard]] const std::string& address() const { return socket_.address(); }
    [[nodiscard]] const std::string& site() const { return *site_; }
    /// Whether a request has been carried out, other than those that leave no trace.
    [[nodiscard]] bool has_succeeded() const { return has_succeeded_; }

    /// It is made when it is first asked for.
    template <std::derived_from<ConnectionState> State>
    State& state() {
        static const std::size_t slot = slots_taken++;
        if (states_.size() <= slot) states_.resize(slot + 1);
        if (!states_[slot]) states_[slot] = std::make_unique<State>();
        return static_cast<State&>(*states_[slot]);
    }

    void prefetch() const;
    void send(std::string_view text, Urgency urgency = Urgency::Now);
    void close(CloseCode code, std::string_view reason);

    // These concern the request in hand.

    [[nodiscard]] RequestNumber request() const { return request_; }
    [[nodiscard]] Instant arrived() const { return arrived_; }
    /// Whether it has been spared the rate limit.
    [[nodiscard]] bool is_free() const { return is_free_; }
    [[nodiscard]] bool owes_reply() const { return owes_reply_; }
    void reply(Reply reply);
    /// The next request is not read until each pause has been followed by a resume.
    void pause_reading() { ++pauses_; }
    void resume_reading();
    /// Counts it against the rate limit. If that is spent, this replies and gives false.
    bool charge();
    /// Throws Refusal if the address has tried too many unknown ids. Call it before the look-up, or the refusal
    /// itself would tell a wrong guess from a right one.
    void check_guesses();
    void count_guess();

private:
    friend class Router;

    void run(Async<Reply> handler);
    /// Call it from a catch block.
    static Reply reply_to_exception();
    void read_next_if_ready();

    static inline std::atomic<std::size_t> slots_taken = 0;

    Router& router_;
    EventLoop& loop_;
    Link link_;
    Transport* transport_;
    boost::container::small_vector<std::unique_ptr<ConnectionState>, 3> states_;

    RequestNumber request_{};
    std::optional<RequestId> id_;
    Instant arrived_;
    std::optional<Async<Reply>> handler_;
    int pauses_ = 0;
    bool owes_reply_ = false;
    bool is_free_ = false;
    bool leaves_trace_ = false;
    bool has_succeeded_ = false;

    TokenBucket bucket_;
    std::size_t times_limited_ = 0;
    std::unique_ptr<Timer> backoff_;
    AddressQuota::Claim socket_;
    std::shared_ptr<const std::string> site_;
};

}  // namespace inarow
