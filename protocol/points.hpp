#pragma once

#include <compare>
#include <cstdint>

namespace inarow {

/// A score, held exactly. It counts quarters, since a tie-break multiplies a half by a half.
struct Points {
    std::int64_t quarters = 0;
    auto operator<=>(const Points&) const = default;

    [[nodiscard]] constexpr double number() const { return static_cast<double>(quarters) / 4; }

    constexpr Points& operator+=(Points other) {
        quarters += other.quarters;
        return *this;
    }
    friend constexpr Points operator+(Points a, Points b) { return a += b; }
    friend constexpr Points operator-(Points a, Points b) { return {a.quarters - b.quarters}; }
    friend constexpr Points operator*(int times, Points points) { return {times * points.quarters}; }
    /// It is exact if both are multiples of a half.
    friend constexpr Points operator*(Points a, Points b) { return {a.quarters * b.quarters / 4}; }
};

inline constexpr Points no_points{0};
inline constexpr Points half_point{2};
inline constexpr Points one_point{4};

}  // namespace inarow
