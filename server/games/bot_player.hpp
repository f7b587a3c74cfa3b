// A bot as a player of one game: it is shown the position, and gives orders like anyone else.
#pragma once

#include <optional>
#include <stop_token>

#include "server/games/bot_pool.hpp"
#include "server/games/context.hpp"
#include "server/games/order.hpp"

namespace inarow::games {

class Hosts;

class BotPlayer {
public:
    BotPlayer() = default;
    BotPlayer(const BotPlayer&) = delete;
    BotPlayer& operator=(const BotPlayer&) = delete;
    ~BotPlayer() { stop_thinking(); }

    /// Whether a bot is to move that this server runs, and that is not thinking yet.
    [[nodiscard]] bool is_due(const Context& context) const;
    /// Gives the random bot's move. Any other bot starts to think, and submits its own order later.
    std::optional<Order> prompt(const Context& context, EventLoop& loop, Hosts& hosts, BotPool& pool, Millis most_time);
    void stop_thinking();

private:
    std::stop_source thought_{std::nostopstate};
};

}  // namespace inarow::games
