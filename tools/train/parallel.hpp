#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

namespace inarow::train {

/// Calls `work` with each index below `count`, on all the processor's cores.
template <class Work>
void for_each_index(std::size_t count, Work work) {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t index = next++; index < count; index = next++) work(index);
    };
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min<std::size_t>(count, std::thread::hardware_concurrency())) {
        others.emplace_back(take_turns);
    }
    take_turns();
}

}  // namespace inarow::train
