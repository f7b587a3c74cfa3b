#include "clients/console/event_source.hpp"

#include <algorithm>
#include <utility>

#include "clients/console/exit.hpp"
#include "clients/console/options.hpp"
#include "clients/console/phrases.hpp"
#include "clients/console/saved_login.hpp"

namespace inarow::console {
namespace {

/// A line typed ahead is meant for what follows the last one, so it waits this long for the server's reply.
constexpr Millis reply_grace{500};

}  // namespace

EventSource::EventSource(connection::EventLoop& loop, Terminal& terminal, const connection::ClientOptions& options)
    : loop_(loop),
      terminal_(terminal),
      options_(options),
      timer_(loop),
      client_(loop, options,
              {.on_message =
                   [this](const Message& message, const Request* answers) {
                       if (const auto* welcome = std::get_if<message::Welcome>(&message)) welcome_ = *welcome;
                       received_.push_back({message, answers ? std::optional(*answers) : std::nullopt});
                       loop_.stop();
                   },
               .on_retry =
                   [this](connection::RetryCause cause, const std::string& reason) {
                       lost_ = lost_ || cause == connection::RetryCause::Disconnected;
                       notice_ =
                           tr(cause == connection::RetryCause::Busy ? phrase::busy : phrase::reconnecting, reason);
                       loop_.stop();
                   },
               .on_end =
                   [this](const connection::Termination& termination) {
                       termination_ = termination;
                       loop_.stop();
                   }}) {}

Event EventSource::next(const std::optional<std::string>& prompt, std::optional<Instant> until) {
    while (received_.empty()) {
        if (notice_) terminal_.print(*std::exchange(notice_, std::nullopt));
        if (termination_) throw_exit();
        if (until && now() >= *until) return {};
        const bool holding = !client_.all_answered() && now() < last_sent_ + reply_grace;
        const auto wake = holding ? std::min(last_sent_ + reply_grace, until.value_or(Instant::max())) : until;
        if (wake) timer_.start(*wake - now(), [this] { loop_.stop(); });
        if (auto line = terminal_.wait(holding ? std::nullopt : prompt)) return Typed{std::move(*line)};
    }
    Event event = std::move(received_.front());
    received_.pop_front();
    if (std::holds_alternative<message::Welcome>(std::get<Received>(event).message) && std::exchange(lost_, false)) {
        if (notice_) terminal_.print(*std::exchange(notice_, std::nullopt));
        terminal_.say(phrase::reconnected);
    }
    return event;
}

void EventSource::send(Request request) {
    last_sent_ = now();
    client_.send(std::move(request));
}

void EventSource::close() {
    client_.close();
    while (!termination_) loop_.run();
}

void EventSource::throw_exit() const {
    const auto& server = options_.servers.front();
    const auto cannot_connect = tr(phrase::cannot_connect, to_string(server), termination_->reason);
    switch (termination_->cause) {
        case connection::Termination::Cause::Unreachable:
            throw Exit{failure_status, cannot_connect + "\n" + tr(phrase::start_a_server)};
        case connection::Termination::Cause::Untrusted:
            throw Exit{failure_status, cannot_connect + "\n" + tr(phrase::private_ca)};
        case connection::Termination::Cause::Replaced:
            throw Exit{failure_status, tr(phrase::replaced)};
        case connection::Termination::Cause::UnknownToken:
            if (!options_.shared) throw Exit{failure_status, tr(phrase::forgotten)};
            if (options_.token == environment_token()) throw Exit{failure_status, tr(phrase::bad_environment_token)};
            throw Exit{failure_status,
                       tr(phrase::token_revoked, command_line("login", server), command_line("logout", server))};
        case connection::Termination::Cause::Banned:
            throw Exit{failure_status, tr(phrase::banned)};
        case connection::Termination::Cause::Refused:
            if (termination_->code == ErrorCode::BadLogin) throw Exit{failure_status, tr(phrase::bad_login)};
            if (termination_->code == ErrorCode::NotRegistered) {
                throw Exit{failure_status, tr(phrase::refused, termination_->reason) + "\n" +
                                               tr(phrase::login_hint, command_line("login", server))};
            }
            throw Exit{termination_->code == ErrorCode::BadRequest ? usage_status : failure_status,
                       tr(phrase::refused, termination_->reason)};
        default:
            throw Exit{failure_status, cannot_connect};
    }
}

}  // namespace inarow::console
