// How the program's commands talk to a server that is running.
#pragma once

#include <string>
#include <string_view>

#include "server/platform/net/net_config.hpp"

namespace inarow::net {

// Both throw, with a line for the operator, unless an inarow server answers at that address.

/// Gives the body of the response, whatever its status.
std::string post(const NetConfig& config, std::string_view path, std::string_view secret, std::string_view json);
/// Throws too if the server is not well.
void check_health(const NetConfig& config);

}  // namespace inarow::net
