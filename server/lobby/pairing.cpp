#include "server/lobby/pairing.hpp"

#include <algorithm>
#include <cstdlib>

namespace inarow::lobby {
namespace {

Millis debt_of(const Ticket& ticket, const Debts& debts) {
    const auto found = debts.find(ticket.address);
    return found == debts.end() ? Millis{0} : found->second;
}

Millis larger_debt(const Ticket& one, const Ticket& another, const Debts& debts) {
    return std::max(debt_of(one, debts), debt_of(another, debts));
}

/// Two who play their games out are no newcomers, and two bots may do that many times a second.
bool needs_allowance(const Ticket& one, const Ticket& another) {
    return one.address != another.address && !(one.has_played_out && another.has_played_out);
}

bool may_meet(const Ticket& one, const Ticket& another, const Debts& debts, WallTime now) {
    if (std::abs(one.rating - another.rating) > rating_window(now - std::min(one.since, another.since))) return false;
    return !needs_allowance(one, another) ||
           larger_debt(one, another, debts) <= time_per_opponent * (opponents_at_once - 1);
}

}  // namespace

int rating_window(Millis waited) {
    constexpr int at_first = 100;
    constexpr Millis time_per_point{20};
    return at_first + static_cast<int>(std::clamp<Millis>(waited, Millis{0}, std::chrono::hours(1)) / time_per_point);
}

const Wait* choose_opponent(const Wait& seeker, std::span<const Wait> queue, const Debts& debts, WallTime now) {
    const auto distance = [&](const Wait& wait) {
        return std::pair(std::abs(wait.ticket.rating - seeker.ticket.rating), debt_of(wait.ticket, debts));
    };
    const Wait* best = nullptr;
    for (const Wait& wait : queue) {
        if (wait.who.player == seeker.who.player || !may_meet(wait.ticket, seeker.ticket, debts, now)) continue;
        if (best == nullptr || distance(wait) < distance(*best)) best = &wait;
    }
    return best;
}

Debts debts_after_meeting(const Ticket& one, const Ticket& another, const Debts& debts) {
    Debts changed;
    if (!needs_allowance(one, another)) return changed;
    const Millis larger = larger_debt(one, another, debts);
    for (const Ticket* ticket : {&one, &another}) {
        if (debt_of(*ticket, debts) == larger) changed[ticket->address] = larger + time_per_opponent;
    }
    return changed;
}

}  // namespace inarow::lobby
