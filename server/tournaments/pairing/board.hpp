#pragma once

#include <cstddef>
#include <optional>

namespace inarow::tournaments {

/// Two players who are to meet, as indexes into a list that the caller has. Without a second it is a bye.
struct Board {
    std::size_t first = 0;
    std::optional<std::size_t> second;
    bool operator==(const Board&) const = default;
};

}  // namespace inarow::tournaments
