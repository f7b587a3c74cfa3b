// The inside of an EventLoop, for this library's own files.
#pragma once

#include <list>
#include <map>
#include <string>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/ssl/context.hpp>

#include "clients/connection/event_loop.hpp"

namespace inarow {

struct EventLoop::State {
    using Executor = boost::asio::io_context::executor_type;

    /// By CA file. Reading the system's roots is too slow to do for each connection.
    std::map<std::string, boost::asio::ssl::context> trust;
    boost::asio::io_context io{1};
    boost::asio::executor_work_guard<Executor> keep_running{io.get_executor()};
    std::list<boost::asio::basic_signal_set<Executor>> signals;
};

}  // namespace inarow
