// `inarow-server admin`: sends one request to a running server, and prints its outcome.
#pragma once

#include <string_view>

#include "protocol/admin.hpp"
#include "server/platform/net/net_config.hpp"

namespace inarow::admin {

/// Throws, with a line for the operator, unless the request was carried out.
void run_command(const net::NetConfig& server, std::string_view secret, const AdminRequest& request);

}  // namespace inarow::admin
