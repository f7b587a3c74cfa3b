#include <string>

#include "clients/console/input.hpp"
#include "protocol/text.hpp"
#include "tests/fuzz/target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace inarow;
    const std::string_view line = fuzz::as_text(data, size);
    const console::Input input = console::parse_input(line);
    if (const auto* chat = std::get_if<console::Chat>(&input)) {
        fuzz::require(is_printable(chat->text), "chat is printable");
    }
    if (const std::string padded = " " + std::string(line) + " \r"; padded.size() <= console::max_line_bytes) {
        fuzz::require(console::parse_input(padded) == input, "spaces around a line change nothing");
    }
    return 0;
}
