#include <string>

#include "protocol/codec.hpp"
#include "protocol/text.hpp"
#include "tests/fuzz/target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace inarow;
    const DecodedRequest decoded = decode_request(fuzz::as_text(data, size));
    const DecodedRequest by_tree = codec::decode_request_by_tree(fuzz::as_text(data, size));
    fuzz::require(by_tree.id == decoded.id && by_tree.content == decoded.content, "both paths agree");
    if (const auto* request = std::get_if<Request>(&decoded.content)) {
        const DecodedRequest again = decode_request(encode_request(*request, decoded.id));
        fuzz::require(again.id == decoded.id && again.content == decoded.content, "a request survives a round trip");
        return 0;
    }
    const auto& error = std::get<message::Error>(decoded.content);
    fuzz::require(is_printable(error.message) && error.message.size() < 500, "an error is short and printable");
    fuzz::require(error.field.has_value() == (error.code == ErrorCode::BadRequest), "a bad request names its field");
    std::string reply = encode_message(error);
    if (decoded.id) add_id(reply, *decoded.id);
    const auto heard = decode_message(reply);
    fuzz::require(heard && heard->id == decoded.id && heard->content == Message(error), "the reply can be read");
    return 0;
}
