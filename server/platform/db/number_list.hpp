#pragma once

#include <cstdint>
#include <string>

namespace inarow {

/// Numbers for one parameter, which the statement reads with string_to_array($1, ',')::bigint[].
struct NumberList {
    template <class Number>
    void add(Number number) {
        if (!text.empty()) text += ',';
        text += std::to_string(static_cast<std::int64_t>(number));
    }

    std::string text;
};

}  // namespace inarow
