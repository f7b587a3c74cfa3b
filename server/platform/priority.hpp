#pragma once

#include <ctime>
#include <optional>

namespace inarow {

/// Keeps the thread that makes it, and that does long computations, from delaying moves.
class LowPriority {
public:
    LowPriority();
    LowPriority(const LowPriority&) = delete;
    LowPriority& operator=(const LowPriority&) = delete;
    ~LowPriority();

    /// Linux may leave a thread waiting behind one of low priority until its next tick, for milliseconds. So while
    /// this runs `work`, a timer has the kernel look again four times a millisecond.
    template <class Work>
    auto run(const Work& work) {
        const Interruptions interruptions(*this);
        return work();
    }

private:
    struct Interruptions {
        explicit Interruptions(const LowPriority& thread) : thread(thread) { thread.interrupt_every(250'000); }
        ~Interruptions() { thread.interrupt_every(0); }

        const LowPriority& thread;
    };

    void interrupt_every(long nanoseconds) const;

    std::optional<timer_t> timer_;
};

}  // namespace inarow
