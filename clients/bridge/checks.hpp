// Finds out what the player can do before a game depends on it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <thread>

#include "clients/bridge/options.hpp"

namespace inarow::bridge {

/// Runs an engine or a script once, and throws CannotPlay if it does not start. It notes an engine's answer to ABOUT.
void check_start(Options& options);

/// Asks an engine whether it plays by some rules, on a thread, so that the games in play go on meanwhile.
class RulesCheck {
public:
    using Done = std::function<void(const std::optional<std::string>& refusal)>;

    RulesCheck(connection::EventLoop& loop, const Options& options) : loop_(loop), options_(options) {}

    /// `done` is called on the loop. No other check may be started until then.
    void start(const Rules& rules, Done done);

private:
    connection::EventLoop& loop_;
    const Options& options_;
    std::jthread thread_;
};

}  // namespace inarow::bridge
