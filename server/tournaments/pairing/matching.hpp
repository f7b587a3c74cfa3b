// The one use of LEMON. This header is also read as C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace inarow::tournaments {

struct Edge {
    std::size_t one = 0;
    std::size_t other = 0;
    std::int64_t cost = 0;
};

/// The edges of least total cost that cover each of `count` vertices once, or none if no edges do that.
std::optional<std::vector<Edge>> cheapest_perfect_matching(std::size_t count, const std::vector<Edge>& edges);

}  // namespace inarow::tournaments
