#include "engine/network/weights.hpp"

#include <bit>
#include <type_traits>

// The assembler includes the file in no time, where the compiler would take seconds over it as an array.
asm(".pushsection .rodata\n"
    ".balign 64\n"
    ".globl inarow_network_weights\n"
    ".hidden inarow_network_weights\n"
    "inarow_network_weights:\n"
    ".incbin \"" INAROW_WEIGHTS_FILE
    "\"\n"
    ".popsection\n");

namespace inarow::network {

static_assert(std::endian::native == std::endian::little && std::has_unique_object_representations_v<Weights>);

extern "C" [[gnu::visibility("hidden")]] const Weights inarow_network_weights;

const Weights& trained_weights() {
    return inarow_network_weights;
}

}  // namespace inarow::network
