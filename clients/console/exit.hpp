#pragma once

#include <string>

namespace inarow::console {

inline constexpr int failure_status = 1;
inline constexpr int usage_status = 2;

/// Thrown to end the program, from however deep in a menu or a game.
struct Exit {
    int status = 0;
    std::string message;  ///< It goes to standard error, unless it is empty.
};

}  // namespace inarow::console
