// A connection to either database, so that SQL which both understand is written once.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace inarow {

enum class Dialect : std::uint8_t { Sqlite, Postgres };

struct Blob {
    std::string_view bytes;
};

/// Integers, flags and ids all travel as 64-bit integers. Text or a blob without a buffer is null.
struct SqlArgument {
    template <class Number>
        requires std::integral<Number> || std::is_enum_v<Number>
    SqlArgument(Number number) : value(std::optional(static_cast<std::int64_t>(number))) {}

    template <class Number>
    SqlArgument(const std::optional<Number>& number)
        : value(number ? std::optional(static_cast<std::int64_t>(*number)) : std::nullopt) {}

    SqlArgument(const std::string& text) : value(std::string_view(text)) {}
    SqlArgument(std::string_view text) : value(text) {}
    SqlArgument(Blob blob) : value(blob) {}

    std::variant<std::optional<std::int64_t>, std::string_view, Blob> value;
};

struct SqlField {
    std::optional<std::int64_t> integer;
    std::string bytes;  ///< Of text or a blob.
    bool is_null = false;

    template <class Number>
    [[nodiscard]] Number as() const {
        return static_cast<Number>(integer.value_or(0));
    }
};

using SqlRow = std::vector<SqlField>;
using SqlRows = std::vector<SqlRow>;
using SqlArguments = std::span<const SqlArgument>;

template <class Number>
std::vector<Number> first_column(const SqlRows& rows) {
    std::vector<Number> numbers;
    numbers.reserve(rows.size());
    for (const SqlRow& row : rows) numbers.push_back(row[0].as<Number>());
    return numbers;
}

/// Every call may throw StoreFailure.
class Sql {
public:
    virtual ~Sql() = default;

    [[nodiscard]] virtual Dialect dialect() const = 0;

    /// Runs one statement, with parameters $1, $2 and so on. It stays prepared, so its text never holds a value.
    virtual SqlRows execute(std::string_view statement, SqlArguments arguments) = 0;
    SqlRows run(std::string_view statement, std::initializer_list<SqlArgument> arguments = {}) {
        return execute(statement, arguments);
    }

    /// Visits the rows of a query of any size, inside a transaction. `visit` may run other statements.
    virtual void for_each(const std::string& query, const std::function<void(const SqlRow&)>& visit) = 0;

    /// Runs any number of statements, without parameters.
    virtual void run_script(const std::string& script) = 0;
};

/// Goes through a table of any size. `select` gives a page of the rows whose first column is above $1, in its order.
template <class Visit>
void for_each_page(Sql& sql, std::string_view select, const Visit& visit) {
    for (SqlRows page = sql.run(select, {-1}); !page.empty(); page = sql.run(select, {page.back()[0].integer}))
        visit(page);
}

template <class Visit>
void for_each_row(Sql& sql, std::string_view select, const Visit& visit) {
    for_each_page(sql, select, [&](const SqlRows& page) { std::ranges::for_each(page, visit); });
}

}  // namespace inarow
