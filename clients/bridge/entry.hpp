#pragma once

#include <exception>
#include <functional>
#include <optional>

#include "clients/bridge/checks.hpp"

namespace inarow::bridge {

/// Enters a tournament, and enters it again whenever a missed game has left the player out.
class Entry {
public:
    /// `on_end` is called once, when the player's part is over, and is given the failure if there was one.
    Entry(connection::EventLoop& loop, connection::Client& client, const Options& options,
          std::function<void(std::exception_ptr)> on_end);

    void receive(const Message& message, const Request* answers);

private:
    void update(const message::Tournament& tournament, bool is_reply_to_enter);
    void refused(const message::Error& error, bool is_reply_to_enter);
    void check(const Rules& rules);
    void look();
    void end(std::exception_ptr failure);

    connection::Client& client_;
    TournamentId id_;
    std::function<void(std::exception_ptr)> on_end_;
    PlayerId me_{};
    enum class Check : std::uint8_t { Due, Running, Passed } checked_ = Check::Due;
    bool entering_ = false;
    bool entered_ = false;
    bool ended_ = false;
    connection::Timer retry_;
    RulesCheck check_;
};

}  // namespace inarow::bridge
