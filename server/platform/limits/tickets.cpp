#include "server/platform/limits/tickets.hpp"

namespace inarow {

void Tickets::Release::operator()(const std::string* key) const {
    const std::scoped_lock lock(tickets->mutex_);
    // Equal keys belong to other tickets, which point to them.
    auto entry = tickets->held_.lower_bound(*key);
    while (&*entry != key) ++entry;
    tickets->held_.erase(entry);
}

std::optional<Tickets::Ticket> Tickets::try_take(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    if (held_.size() >= most_.in_all || held_.count(key) >= most_.each) return std::nullopt;
    return Ticket(&*held_.insert(key), {this});
}

}  // namespace inarow
