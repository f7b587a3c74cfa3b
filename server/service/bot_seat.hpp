// A bot as a player of one game: it is handed the position, and gives orders like anyone else.
#pragma once

#include <optional>
#include <stop_token>

#include "server/service/worker.hpp"
#include "server/session/session.hpp"

namespace inarow {

class BotSeat {
public:
    explicit BotSeat(Worker& worker) : worker_(worker) {}
    BotSeat(const BotSeat&) = delete;
    BotSeat& operator=(const BotSeat&) = delete;
    ~BotSeat() { forget(); }

    /// If a bot is to move, and is this server's to run: its move, or none while it thinks.
    std::optional<Order> prompt(const Session& session);
    /// Discards the thought in hand.
    void forget();

    /// Bots take back, play again, and never agree to a draw.
    [[nodiscard]] std::optional<Order> answer_offer(const Session& session, const event::Offered& offer) const;

private:
    Worker& worker_;
    std::stop_source thought_{std::nostopstate};
};

}  // namespace inarow
