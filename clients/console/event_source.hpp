#pragma once

#include <deque>
#include <optional>
#include <string>
#include <variant>

#include "clients/connection/client.hpp"
#include "clients/console/terminal.hpp"

namespace inarow::console {

struct Received {
    Message message;
    std::optional<Request> answers;

    template <class Kind>
    [[nodiscard]] const Kind* answer_to() const {
        return answers ? std::get_if<Kind>(&*answers) : nullptr;
    }

    template <class Kind>
    [[nodiscard]] const Kind* as() const {
        return std::get_if<Kind>(&message);
    }
};

struct Typed {
    std::string line;
};

/// It is empty if the deadline came first.
using Event = std::variant<std::monostate, Received, Typed>;

/// Joins the server and the keyboard into one sequence of events, so that the console reads from top to bottom.
class EventSource {
public:
    EventSource(connection::EventLoop& loop, Terminal& terminal, const connection::ClientOptions& options);

    /// Lines are read only given a prompt. Throws Exit when the connection has ended for good.
    Event next(const std::optional<std::string>& prompt = {}, std::optional<Instant> until = {});
    void send(Request request);
    void close();

    connection::Client& client() { return client_; }
    [[nodiscard]] const connection::ClientOptions& options() const { return options_; }
    [[nodiscard]] const message::Welcome& welcome() const { return welcome_; }
    /// Every request has been answered, and next() has given every answer.
    [[nodiscard]] bool all_answered() const { return client_.all_answered() && received_.empty(); }
    /// The server refused the token, so that it is not worth keeping.
    [[nodiscard]] bool token_unknown() const {
        return termination_ && termination_->cause == connection::Termination::Cause::UnknownToken;
    }

private:
    [[noreturn]] void throw_exit() const;

    connection::EventLoop& loop_;
    Terminal& terminal_;
    connection::ClientOptions options_;
    std::deque<Received> received_;
    std::optional<std::string> notice_;
    bool lost_ = false;  ///< The player has been told that the connection is lost, and not yet that it is back.
    std::optional<connection::Termination> termination_;
    message::Welcome welcome_;
    Instant last_sent_;
    connection::Timer timer_;
    connection::Client client_;
};

}  // namespace inarow::console
