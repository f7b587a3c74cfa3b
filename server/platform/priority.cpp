#include "server/platform/priority.hpp"

#include <csignal>
#include <cstdint>
#include <ctime>

#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace inarow {
namespace {

/// The kernel's sched_attr, whose header clashes with the C library's.
struct Scheduling {
    std::uint32_t size = sizeof(Scheduling);
    /// A batch thread never interrupts another. The idle class would be kinder still, but starves on a busy machine.
    std::uint32_t policy = SCHED_BATCH;
    std::uint64_t flags = 0;
    std::int32_t nice = 12;
    std::uint32_t priority = 0;
    /// Kernels before 6.12 ignore this.
    std::uint64_t slice_ns = 200'000;
    std::uint64_t deadline = 0;
    std::uint64_t period = 0;
};

}  // namespace

LowPriority::LowPriority() {
    const Scheduling scheduling;
    ::syscall(SYS_sched_setattr, 0, &scheduling, 0);

    // Reading this clock makes the kernel see that the slice is over. A yield would too, but gives up a share of the
    // core as well. Nothing else here uses this signal, and debuggers pass it on in silence.
    struct sigaction action{};
    action.sa_handler = [](int) {
        timespec used{};
        ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    };
    action.sa_flags = SA_RESTART;
    ::sigaction(SIGURG, &action, nullptr);
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = SIGURG;
    event._sigev_un._tid = ::gettid();
    if (timer_t timer{}; ::timer_create(CLOCK_MONOTONIC, &event, &timer) == 0) timer_ = timer;
}

LowPriority::~LowPriority() {
    if (timer_) ::timer_delete(*timer_);
}

void LowPriority::interrupt_every(long nanoseconds) const {
    const itimerspec times{{0, nanoseconds}, {0, nanoseconds}};
    if (timer_) ::timer_settime(*timer_, 0, &times, nullptr);
}

}  // namespace inarow
