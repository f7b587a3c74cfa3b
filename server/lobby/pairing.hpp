// Who meets whom in a public queue. These functions are pure.
//
// An address that always has somebody waiting would take every newcomer. So each has an allowance of opponents from
// other addresses, and while that is spent the others meet each other. Within one address there is no limit, which
// keeps a classroom playing.
#pragma once

#include <chrono>
#include <map>

#include "server/lobby/matching.hpp"

namespace inarow::lobby {

inline constexpr int opponents_at_once = 5;
inline constexpr Millis time_per_opponent = std::chrono::seconds(10);

/// How long each address needs to regain its whole allowance. One that is left out has all of it.
using Debts = std::map<std::string, Millis>;

/// The largest difference of ratings that is accepted after so long a wait.
int rating_window(Millis waited);

/// Gives the nearest in rating of those whom `seeker` may meet now, or null. Among equals it gives the one whose
/// address owes least, and then the first.
const Wait* choose_opponent(const Wait& seeker, std::span<const Wait> queue, const Debts& debts, WallTime now);

/// Gives the debts that change when these two meet. Only the address that owes more pays, or whoever is taken again
/// and again would be kept from meeting anybody else.
Debts debts_after_meeting(const Ticket& one, const Ticket& another, const Debts& debts);

}  // namespace inarow::lobby
