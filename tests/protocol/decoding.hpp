// Decodes a request into text that a test can compare and show.
#pragma once

#include <string>
#include <string_view>

#include "protocol/codec.hpp"
#include "protocol/words.hpp"

namespace inarow {

/// The request in its plain spelling or, if it is refused, the error's code and then any field: "bad_request k".
inline std::string decoded(std::string_view text) {
    const auto content = decode_request(text).content;
    const auto* error = std::get_if<message::Error>(&content);
    if (error == nullptr) return encode_request(std::get<Request>(content));
    return std::string(word_for(error->code)).append(error->field ? " " : "").append(error->field.value_or(""));
}

/// `fields` is JSON, without the braces.
inline std::string decoded(const std::string& type, const std::string& fields) {
    return decoded(R"({"type":")" + type + (fields.empty() ? "\"" : "\",") + fields + "}");
}

inline std::string repeated(std::string_view text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

}  // namespace inarow
