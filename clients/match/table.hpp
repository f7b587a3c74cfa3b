#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <stop_token>

#include "clients/match/link.hpp"
#include "clients/match/plan.hpp"

namespace inarow::match {

/// What one thread keeps from game to game. Servers limit new connections, so each is opened once, when first needed.
class Table {
public:
    Table(const Plan& plan, ServerAddress server, EventLoop& loop, std::stop_token stop);

    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] const ServerAddress& server() const { return server_; }
    [[nodiscard]] const Waiter& waiter() const { return waiter_; }

    Link& host();
    Link& seat(std::size_t entrant);
    /// Closes the seats that this game does not need, if keeping them all could exceed a server's limit.
    void make_room_for(const Fixture& fixture);
    /// Closes every connection, which ends whatever they were waiting for or watching.
    void clear();

    /// The move of a built-in bot. `left` is the time on its clock.
    Cell think(const Fixture& fixture, const Position& position, std::optional<Millis> left);

private:
    [[nodiscard]] ClientOptions options(std::string name) const;

    const Plan& plan_;
    ServerAddress server_;
    EventLoop& loop_;
    Waiter waiter_;
    std::optional<Link> host_;
    std::map<std::size_t, Link> seats_;
    std::map<std::size_t, Bot> bots_;  ///< One for each entrant, so that none reads another's search.
};

}  // namespace inarow::match
