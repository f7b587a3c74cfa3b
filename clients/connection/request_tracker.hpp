#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/codec.hpp"

namespace inarow::connection {

/// Tracks a client's unanswered requests, games and wait, and so knows what to send again after a lost connection.
/// It has no socket and no clock; client.hpp states the behaviour.
class RequestTracker {
public:
    struct Disposition {
        enum class Action : std::uint8_t { Deliver, HoldBack, RetryLater };
        Action action = Action::Deliver;
        std::optional<Request> answers;
    };

    void add(Request request);
    /// Returns the encoded requests that are due, which then count as sent.
    std::vector<std::string> take_due();
    Disposition receive(const DecodedMessage& message);
    /// Makes due whatever was told to retry later.
    void retry();
    /// Makes due whatever a new connection must ask.
    void resume(const message::Welcome& welcome);

    [[nodiscard]] bool playing() const { return !playing_.empty(); }
    [[nodiscard]] bool all_answered() const { return unanswered_.empty(); }

private:
    enum class Status : std::uint8_t { Due, Sent, Postponed };
    struct Entry {
        RequestId id;
        Request request;
        Status status = Status::Due;
        bool restores = false;  ///< It was made by resume(), not by the caller.
    };

    Entry entry_for(Request request, bool restores);
    void track(const Message& message, const Request* answers);
    void track(const message::Game& game, const Request* answers);
    void cancel_wait();
    void forget(GameId game);
    [[nodiscard]] bool already_answered(const message::Game& game) const;

    std::vector<Entry> unanswered_;
    std::vector<GameId> playing_;
    std::vector<GameId> watching_;
    std::optional<Request> wait_;
    std::uint64_t last_id_ = 0;
};

}  // namespace inarow::connection
