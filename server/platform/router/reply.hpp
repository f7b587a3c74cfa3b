#pragma once

#include <concepts>
#include <optional>
#include <string>

#include "protocol/codec.hpp"

namespace inarow {

/// An encoded message in answer to a request.
struct Reply {
    Reply(std::string text, std::optional<ErrorCode> refusal) : text(std::move(text)), refusal(refusal) {}
    Reply(const Message& message);
    template <std::convertible_to<Message> Content>
    Reply(const Content& content) : Reply(Message(content)) {}

    /// What a handler returns if Connection::reply() gives the answer, sooner or later.
    static Reply elsewhere() { return {"", std::nullopt}; }

    std::string text;
    std::optional<ErrorCode> refusal;
};

/// A handler, or a check that it calls, throws this to refuse its request. A job in the store never does.
struct Refusal {
    message::Error error;
};

message::Error store_unavailable();
message::Error rate_limited(std::string why, Millis wait);

}  // namespace inarow
