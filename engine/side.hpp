#pragma once

#include <array>
#include <cstdint>

namespace inarow {

/// X moves first, and is black in gomoku.
enum class Side : std::uint8_t { X, O };

inline constexpr std::array both_sides{Side::X, Side::O};

constexpr Side other(Side side) {
    return side == Side::X ? Side::O : Side::X;
}

/// One value for each side.
template <class T>
struct BySide {
    T x{};
    T o{};

    constexpr T& operator[](Side side) { return side == Side::X ? x : o; }
    constexpr const T& operator[](Side side) const { return side == Side::X ? x : o; }
    bool operator==(const BySide&) const = default;
};

}  // namespace inarow
