#pragma once

#include <cstdint>
#include <utility>

namespace inarow {

/// The SplitMix64 generator. Unlike the standard distributions it gives the same numbers on every platform, and it
/// costs nothing to seed.
class Prng {
public:
    constexpr explicit Prng(std::uint64_t seed) : state_(seed) {}

    /// Each `stream` is an unrelated sequence, so that one seed can serve a whole game.
    constexpr Prng(std::uint64_t seed, int stream) : state_(Prng(seed).next() + static_cast<std::uint64_t>(stream)) {}

    constexpr std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// Returns a number from 0 to `count` - 1.
    template <class Count>
    constexpr Count below(Count count) {
        return static_cast<Count>(next() % static_cast<std::uint64_t>(count));
    }

    template <class Items>
    constexpr void shuffle(Items& items) {
        for (auto count = items.size(); count > 1; --count) std::swap(items[count - 1], items[below(count)]);
    }

private:
    std::uint64_t state_;
};

}  // namespace inarow
