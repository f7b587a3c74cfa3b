#pragma once

#include <string>

namespace inarow::console {

inline constexpr int failure_status = 1;
inline constexpr int mistake_status = 2;

/// Thrown to end the program, from however deep in a menu or a game.
struct Exit {
    int status = 0;
    std::string complaint;  ///< For standard error, unless empty.
};

}  // namespace inarow::console
