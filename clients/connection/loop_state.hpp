// This is the Asio side of an EventLoop. Only this library's own files include it.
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

namespace inarow::connection {

struct EventLoop::State {
    using Executor = boost::asio::io_context::executor_type;

    /// There is one for each CA file, since reading the system's roots is too slow to do for each connection.
    std::map<std::string, boost::asio::ssl::context> tls_contexts;
    boost::asio::io_context io{1};
    boost::asio::executor_work_guard<Executor> keep_running{io.get_executor()};
    std::list<boost::asio::basic_signal_set<Executor>> signals;
};

}  // namespace inarow::connection
