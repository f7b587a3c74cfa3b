#include "server/platform/priority.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

namespace inarow {

/// A batch thread never interrupts another. The idle class would be kinder still, but starves on a busy machine.
void yield_to_the_network() {
    const sched_param none{};
    ::sched_setscheduler(0, SCHED_BATCH, &none);
    ::setpriority(PRIO_PROCESS, static_cast<id_t>(::gettid()), 15);
}

}  // namespace inarow
