#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "clients/bridge/checks.hpp"

namespace inarow::bridge {

/// Accepts the invitations that are addressed to the player, and declines those that an engine cannot play.
/// A connection waits for only one game at a time, so challengers who are away are tried in turn.
class Challenges {
public:
    Challenges(connection::EventLoop& loop, connection::Client& client, const Options& options,
               std::function<bool()> has_room);

    void receive(const Message& message, const Request* answers);
    /// Takes the next step, if one is due. Call it when a game has ended.
    void advance();

private:
    struct Challenge {
        message::Invitation invitation;
        bool checked = false;
    };

    void update(const message::Invitation& invitation);
    void check(const message::Invitation& invitation);
    void joined(const std::string& room, const Message& reply);
    void forget(const std::string& room);
    std::deque<Challenge>::iterator find(const std::string& room);

    connection::Client& client_;
    std::function<bool()> has_room_;
    PlayerId me_{};
    std::deque<Challenge> open_;
    std::optional<std::string> waiting_in_;
    bool joining_ = false;
    bool checking_ = false;
    connection::Timer pause_;
    RulesCheck check_;
};

}  // namespace inarow::bridge
