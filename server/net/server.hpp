#pragma once

#include <functional>
#include <memory>

#include "server/net/net_config.hpp"
#include "server/service/config.hpp"
#include "server/store/database.hpp"

namespace inarow {

struct ServerConfig {
    NetConfig net;
    Limits limits;
    ServiceConfig service;
    StoreOptions store;
};

/// Serves until SIGTERM or SIGINT. Throws, with a line for the operator, if it cannot start.
void serve(const ServerConfig& config, const std::function<std::unique_ptr<Backend>()>& open_store);

/// Throws unless an inarow server answers at that address and is well.
void check_health(const NetConfig& config);

}  // namespace inarow
