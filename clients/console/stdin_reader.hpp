#pragma once

#include <array>
#include <functional>
#include <string>
#include <thread>

#include "clients/connection/event_loop.hpp"

namespace inarow::console {

/// Reads standard input on a thread of its own. The event loop cannot watch it: epoll refuses a regular file, and
/// making a terminal non-blocking would do the same to standard output.
class StdinReader {
public:
    /// `deliver` runs on the loop, and gets an empty string at the end of the input.
    StdinReader(connection::EventLoop& loop, std::function<void(const std::string&)> deliver);
    StdinReader(const StdinReader&) = delete;
    StdinReader& operator=(const StdinReader&) = delete;
    ~StdinReader();

    /// Asks for one delivery, unless one is on its way. Nothing is read unasked.
    void request();

private:
    void serve();

    connection::EventLoop& loop_;
    std::function<void(const std::string&)> deliver_;
    std::array<int, 2> control_pipe_{};  ///< A byte asks for a read, and closing it ends the thread.
    bool requested_ = false;
    std::thread thread_;
};

}  // namespace inarow::console
