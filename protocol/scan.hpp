// A first pass over a request's text. It finds what nlohmann's tree loses or lets through: repeated fields, an `id`
// that no double can hold, an `id` before a syntax error, deep nesting, and a NUL that would end the input early.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/codec.hpp"

namespace inarow::codec {

struct Key {
    std::size_t parent = 0;  ///< One more than the index of the key that holds this one, or 0 at the top.
    std::string name;
};

struct Scan {
    std::optional<message::Error> error;
    std::optional<RequestId> id;
    std::vector<Key> keys;  ///< Every key, in the order of the text.
    /// Set if the text is a faultless `move` in plain spelling, which then needs no tree.
    std::optional<request::Move> move;
};

Scan scan(std::string_view text);

/// A `bad_request` whose sentence is the field's path and then the complaint.
message::Error bad_field(const std::string& path, std::string_view complaint);

}  // namespace inarow::codec
