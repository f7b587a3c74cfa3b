#pragma once

#include <functional>

#include "server/session/time.hpp"

namespace inarow {

using Task = std::function<void()>;

/// One thread's event loop and clocks. Asio provides it in the server, and tests turn it by hand.
class Loop {
public:
    virtual ~Loop() = default;

    [[nodiscard]] virtual Instant now() const = 0;
    [[nodiscard]] virtual WallTime wall_now() const = 0;

    /// From any thread. Tasks run in the order posted.
    virtual void post(Task task) = 0;
    /// There is one alarm: this replaces the last.
    virtual void set_alarm(Instant at, Task task) = 0;
};

}  // namespace inarow
