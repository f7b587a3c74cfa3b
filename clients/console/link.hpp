#pragma once

#include <deque>
#include <optional>
#include <string>
#include <variant>

#include "clients/connection/client.hpp"
#include "clients/console/terminal.hpp"

namespace inarow::console {

struct Heard {
    Message message;
    std::optional<Request> answers;

    template <class Kind>
    [[nodiscard]] const Kind* answer_to() const {
        return answers ? std::get_if<Kind>(&*answers) : nullptr;
    }
};

struct Typed {
    std::string line;
};

/// Empty when the time is up.
using Event = std::variant<std::monostate, Heard, Typed>;

/// Joins the server and the keyboard into one sequence of events, so that the console reads from top to bottom.
class Link {
public:
    Link(EventLoop& loop, Terminal& terminal, const ClientOptions& options);

    /// Lines are read only given a prompt. Throws Exit when the connection has ended for good.
    Event next(const std::optional<std::string>& prompt = {}, std::optional<Instant> until = {});
    void send(Request request);
    void close();

    Client& client() { return client_; }
    [[nodiscard]] const message::Welcome& welcome() const { return welcome_; }
    /// Every request has been answered, and next() has given every answer.
    [[nodiscard]] bool settled() const { return client_.settled() && heard_.empty(); }
    /// The server refused the token, so that it is not worth keeping.
    [[nodiscard]] bool forgotten() const { return farewell_ && farewell_->cause == Farewell::Cause::Forgotten; }

private:
    [[noreturn]] void give_up() const;

    EventLoop& loop_;
    Terminal& terminal_;
    std::string url_;
    std::deque<Heard> heard_;
    std::optional<std::string> notice_;
    std::optional<Farewell> farewell_;
    message::Welcome welcome_;
    Instant last_sent_;
    Timer alarm_;
    Client client_;
};

}  // namespace inarow::console
