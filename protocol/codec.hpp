// Converts between JSON and the requests and messages, by their field lists (see fields.hpp).
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/messages.hpp"
#include "protocol/requests.hpp"

namespace inarow {

inline constexpr std::size_t max_request_bytes = std::size_t{16} << 10;

/// A request's `id`, kept as the JSON that will repeat it: `7` or `"seven"`.
struct RequestId {
    std::string json;
    bool operator==(const RequestId&) const = default;
};

template <class Requests>
struct Decoded {
    std::optional<RequestId> id;  ///< Present beside an error too, if it could be read.
    std::variant<Requests, message::Error> content;
};
using DecodedRequest = Decoded<Request>;

/// Takes any bytes and never throws. A `game` that no server could have issued is `no_such_game`.
DecodedRequest decode_request(std::string_view text);
Decoded<AdminRequest> decode_admin_request(std::string_view text);

std::string encode_message(const Message& message);

// Each entrant gets a `tournament` of their own, which is put together from entries that are encoded once.
std::string encode_entry(const message::Standing& standing);
std::string encode_entry(const message::Pairing& pairing);

/// Turns an encoded message into the reply to a request.
void add_id(std::string& encoded, const RequestId& id);

std::string encode_request(const Request& request, const std::optional<RequestId>& id = {});
std::string encode_admin_request(const AdminRequest& request);

struct DecodedMessage {
    std::optional<RequestId> id;
    Message content;
};

/// None for what a client should ignore: a type that it does not know, or text that is no message.
/// A newer server's `reason` reads as Abandoned, or as Aborted if nobody won, and its new bot level as Max.
std::optional<DecodedMessage> decode_message(std::string_view text);

/// The JSON Schema of every request and message.
std::string_view json_schema();

namespace codec {

// `move`, `moved` and `game` make up the cost of a move, so they skip the JSON tree, which takes three to twelve times
// as long. These two functions never skip it, so that tests can compare the paths.
DecodedRequest decode_request_by_tree(std::string_view text);
std::string encode_message_by_tree(const Message& message);

}  // namespace codec

}  // namespace inarow
