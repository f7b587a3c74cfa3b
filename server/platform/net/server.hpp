#pragma once

#include <functional>
#include <memory>

#include "server/platform/event_loop.hpp"
#include "server/platform/net/net_config.hpp"

namespace inarow {
class HttpRouter;
class Router;
}  // namespace inarow

namespace inarow::net {

/// What the network serves.
class Application {
public:
    virtual ~Application() = default;

    virtual Router& router() = 0;
    virtual const HttpRouter& routes() = 0;
    /// These start and stop its own threads.
    virtual void start() = 0;
    virtual void stop() = 0;
};

/// Calling `restart`, from any thread, closes every connection and has another application made.
using MakeApplication = std::function<std::unique_ptr<Application>(const EventLoops& loops, const Task& restart)>;

/// Serves until SIGTERM, SIGINT or SIGHUP. Throws, with a line for the operator, if it cannot start.
void serve(const NetConfig& config, const MakeApplication& make_application);

}  // namespace inarow::net
