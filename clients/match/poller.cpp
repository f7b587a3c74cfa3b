#include "clients/match/poller.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include "clients/match/errors.hpp"

namespace inarow::match {

Poller::Poller(std::stop_token stop) : stop_(std::move(stop)), context_(std::make_shared<boost::asio::io_context>()) {
    // A context with nothing to do would otherwise return at once.
    context_->get_executor().on_work_started();
}

bool Poller::wait(Instant deadline) const {
    const std::stop_callback on_stop(stop_, waker());
    const bool in_time = now() < deadline;
    context_->run_one_until(deadline);
    context_->poll();
    if (stopping()) throw Stopped();
    return in_time;
}

void Poller::sleep(Duration delay) const {
    for (const Instant end = now() + delay; wait(end);) {
    }
}

std::function<void()> Poller::waker() const {
    return [context = context_] { boost::asio::post(*context, [] {}); };
}

}  // namespace inarow::match
