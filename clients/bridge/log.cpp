#include "clients/bridge/log.hpp"

#include <cstdio>

#include "protocol/text.hpp"

namespace inarow::bridge {

void tell(std::string_view line) {
    std::printf("%s\n", printable(line).c_str());
    std::fflush(stdout);
}

void warn(std::string_view line) {
    std::fprintf(stderr, "inarow-bridge: %s\n", printable(line).c_str());
}

}  // namespace inarow::bridge
