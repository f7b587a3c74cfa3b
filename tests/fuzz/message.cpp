#include <string>

#include "protocol/codec.hpp"
#include "tests/fuzz/target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace inarow;
    if (const auto decoded = decode_message(fuzz::as_text(data, size))) {
        const std::string text = encode_message(decoded->content);
        fuzz::require(text == codec::encode_message_by_tree(decoded->content), "both paths agree");
        const auto again = decode_message(text);
        fuzz::require(again && encode_message(again->content) == text, "a message survives a round trip");
    }
    return 0;
}
