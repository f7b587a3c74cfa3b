#pragma once

#include <cstddef>
#include <span>

namespace inarow {

/// Starts loading memory into the cache, and does not wait for it.
inline void prefetch(std::span<const std::byte> memory) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t at = 0; at < memory.size(); at += cache_line) __builtin_prefetch(&memory[at]);
}

template <class Object>
void prefetch(const Object* object) {
    prefetch(std::as_bytes(std::span(object, 1)));
}

}  // namespace inarow
