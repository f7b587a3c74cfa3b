#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <stop_token>

#include "clients/match/blocking_client.hpp"
#include "clients/match/game_view.hpp"
#include "clients/match/plan.hpp"

namespace inarow::match {

/// Holds what one thread keeps from game to game. Servers limit new connections, so each is opened once, when first
/// needed.
class Worker {
public:
    Worker(const Plan& plan, connection::ServerAddress server, connection::EventLoop& loop, std::stop_token stop);

    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] const connection::ServerAddress& server() const { return server_; }
    [[nodiscard]] const Poller& poller() const { return poller_; }

    BlockingClient& host();
    BlockingClient& seat(std::size_t entrant);
    /// Closes the seats that this game does not need, if keeping them all could exceed a server's limit.
    void make_room_for(const Pairing& pairing);
    /// Closes every connection, which ends whatever they were waiting for or watching.
    void clear();

    /// Returns what a built-in bot does next in the game with this number.
    OpeningAction bot_action(std::size_t entrant, std::size_t game, const GameView& view);

private:
    [[nodiscard]] connection::ClientOptions options(std::string name) const;

    const Plan& plan_;
    connection::ServerAddress server_;
    connection::EventLoop& loop_;
    Poller poller_;
    std::optional<BlockingClient> host_;
    std::map<std::size_t, BlockingClient> seats_;
    std::map<std::size_t, Bot> bots_;  ///< Each entrant has its own, so that none reads another's search.
};

}  // namespace inarow::match
