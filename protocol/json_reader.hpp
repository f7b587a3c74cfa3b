// JSON as it was written, for the decoders in this folder only. Unlike a library's tree it keeps repeated fields,
// tells whole numbers from fractions without wrapping round, has a bounded depth and costs few allocations.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace inarow::json {

inline constexpr int max_depth = 8;

enum class Kind : std::uint8_t { Null, Boolean, Integer, Fraction, String, Array, Object };

struct Value {
    std::string name;  ///< Of the field that holds it, inside an object.
    Kind kind = Kind::Null;
    std::int64_t integer = 0;  ///< Also 0 or 1 for a boolean. Stops at the ends of its range.
    std::string text;          ///< Valid UTF-8. For an integer too great to be exact in `integer`: as written.
    std::vector<Value> items;  ///< An array's elements or an object's fields.

    /// The first field of that name, unless it is null.
    [[nodiscard]] const Value* find(std::string_view field) const;
};

enum class Fault : std::uint8_t { None, Syntax, TooDeep, HugeNumber };

struct Document {
    Value root;  ///< Up to a syntax fault or a huge number, and without what lies too deep.
    Fault fault = Fault::None;
    std::string detail;  ///< The cause of a syntax fault, or the path of a number that no double can hold.
};

Document read(std::string_view text);

}  // namespace inarow::json
