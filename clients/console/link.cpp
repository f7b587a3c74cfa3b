#include "clients/console/link.hpp"

#include <algorithm>
#include <utility>

#include "clients/console/exit.hpp"
#include "clients/console/phrases.hpp"

namespace inarow::console {
namespace {

/// A line typed ahead is meant for what follows the last one, so it waits this long for the server's reply.
constexpr Millis reply_grace{500};

}  // namespace

Link::Link(EventLoop& loop, Terminal& terminal, const ClientOptions& options)
    : loop_(loop),
      terminal_(terminal),
      url_(to_string(options.servers.front())),
      alarm_(loop),
      client_(loop, options,
              {.on_message =
                   [this](const Message& message, const Request* answers) {
                       if (const auto* welcome = std::get_if<message::Welcome>(&message)) welcome_ = *welcome;
                       heard_.push_back({message, answers ? std::optional(*answers) : std::nullopt});
                       loop_.stop();
                   },
               .on_trouble =
                   [this](Trouble trouble, const std::string& reason) {
                       notice_ = tr(trouble == Trouble::Busy ? phrase::busy : phrase::reconnecting, reason);
                       loop_.stop();
                   },
               .on_end =
                   [this](const Farewell& farewell) {
                       farewell_ = farewell;
                       loop_.stop();
                   }}) {}

Event Link::next(const std::optional<std::string>& prompt, std::optional<Instant> until) {
    while (heard_.empty()) {
        if (notice_) terminal_.print(*std::exchange(notice_, std::nullopt));
        if (farewell_) give_up();
        if (until && now() >= *until) return {};
        const bool holding = !client_.settled() && now() < last_sent_ + reply_grace;
        const auto wake = holding ? std::min(last_sent_ + reply_grace, until.value_or(Instant::max())) : until;
        if (wake) alarm_.start(*wake - now(), [this] { loop_.stop(); });
        if (auto line = terminal_.wait(holding ? std::nullopt : prompt)) return Typed{std::move(*line)};
    }
    Event event = std::move(heard_.front());
    heard_.pop_front();
    return event;
}

void Link::send(Request request) {
    last_sent_ = now();
    client_.send(std::move(request));
}

void Link::close() {
    client_.close();
    while (!farewell_) loop_.run();
}

void Link::give_up() const {
    const auto cannot_connect = tr(phrase::cannot_connect, url_, farewell_->reason);
    switch (farewell_->cause) {
        case Farewell::Cause::Unreachable:
            throw Exit{failure_status, cannot_connect + "\n" + tr(phrase::start_a_server)};
        case Farewell::Cause::Untrusted:
            throw Exit{failure_status, cannot_connect + "\n" + tr(phrase::private_ca)};
        case Farewell::Cause::Replaced:
            throw Exit{failure_status, tr(phrase::replaced)};
        case Farewell::Cause::Forgotten:
            throw Exit{failure_status, tr(phrase::forgotten)};
        case Farewell::Cause::Refused:
            throw Exit{mistake_status, tr(phrase::refused, farewell_->reason)};
        default:
            throw Exit{failure_status, cannot_connect};
    }
}

}  // namespace inarow::console
