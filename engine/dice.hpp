#pragma once

#include <cstdint>

namespace inarow {

/// SplitMix64. Unlike the standard distributions it rolls the same everywhere, and it costs nothing to seed.
class Dice {
public:
    constexpr explicit Dice(std::uint64_t seed) : state_(seed) {}

    /// Unrelated rolls for each `stream`, so that one seed can serve a whole game.
    constexpr Dice(std::uint64_t seed, int stream) : state_(Dice(seed).roll() + static_cast<std::uint64_t>(stream)) {}

    constexpr std::uint64_t roll() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// From 0 to `count` - 1.
    template <class Count>
    constexpr Count below(Count count) {
        return static_cast<Count>(roll() % static_cast<std::uint64_t>(count));
    }

private:
    std::uint64_t state_;
};

}  // namespace inarow
