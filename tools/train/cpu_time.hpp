#pragma once

#include <ctime>

namespace inarow::train {

/// Returns the time for which this thread has run.
inline double cpu_milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

}  // namespace inarow::train
