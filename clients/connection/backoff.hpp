#pragma once

#include <cstdint>
#include <random>

#include "clients/connection/event_loop.hpp"

namespace inarow::connection {

/// Gives the pauses between tries. Their ceiling doubles from 0.1 s to 2 s, and each falls at random in its upper half,
/// so that the clients of a restarted server do not all come back at one instant.
class Backoff {
public:
    explicit Backoff(std::uint32_t seed) : random_(seed) {}

    Duration next();
    void reset() { ceiling_ = first_ceiling; }

private:
    static constexpr Duration first_ceiling = std::chrono::milliseconds(100);
    static constexpr Duration last_ceiling = std::chrono::seconds(2);

    std::minstd_rand random_;
    Duration ceiling_ = first_ceiling;
};

}  // namespace inarow::connection
