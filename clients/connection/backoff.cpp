#include "clients/connection/backoff.hpp"

#include <algorithm>

namespace inarow::connection {

Duration Backoff::next() {
    const Duration pause{std::uniform_int_distribution(ceiling_.count() / 2, ceiling_.count())(random_)};
    ceiling_ = std::min(2 * ceiling_, last_ceiling);
    return pause;
}

}  // namespace inarow::connection
