#include "engine/network/kernels.hpp"

namespace inarow::network {

std::vector<const Kernels*> usable_kernels() {
    std::vector<const Kernels*> usable{&plain_kernels};
#if defined(INAROW_AVX2)
    if (__builtin_cpu_supports("avx2")) usable.push_back(&avx2_kernels);
#elif defined(INAROW_NEON)
    // Every 64-bit Arm processor has NEON.
    usable.push_back(&neon_kernels);
#endif
    return usable;
}

const Kernels& fastest_kernels() {
    static const Kernels& fastest = *usable_kernels().back();
    return fastest;
}

}  // namespace inarow::network
