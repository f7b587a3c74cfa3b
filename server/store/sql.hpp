// A connection to either database, so that SQL which both understand is written once.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace inarow {

struct Blob {
    std::string_view bytes;
};

/// Integers, flags and ids all travel as 64-bit integers, and only they can be null.
struct SqlArgument {
    template <class Number>
        requires std::integral<Number> || std::is_enum_v<Number>
    SqlArgument(Number number) : value(std::optional(static_cast<std::int64_t>(number))) {}

    template <class Number>
    SqlArgument(const std::optional<Number>& number)
        : value(number ? std::optional(static_cast<std::int64_t>(*number)) : std::nullopt) {}

    SqlArgument(const std::string& text) : value(std::string_view(text)) {}
    SqlArgument(Blob blob) : value(blob) {}

    std::variant<std::optional<std::int64_t>, std::string_view, Blob> value;
};

struct SqlField {
    std::optional<std::int64_t> integer;
    std::string bytes;  ///< Of text or a blob.

    template <class Number>
    [[nodiscard]] Number as() const {
        return static_cast<Number>(integer.value_or(0));
    }
};

using SqlRow = std::vector<SqlField>;
using SqlRows = std::vector<SqlRow>;
using SqlArguments = std::initializer_list<SqlArgument>;

/// Both calls throw StoreFailure.
class Sql {
public:
    virtual ~Sql() = default;

    /// One statement, with parameters $1, $2 and so on. It must be a literal: it is prepared once, by its address.
    virtual SqlRows run(const char* statement, SqlArguments arguments) = 0;
    SqlRows run(const char* statement) { return run(statement, {}); }

    /// Any number of statements, without parameters.
    virtual void run_script(const std::string& script) = 0;
};

}  // namespace inarow
