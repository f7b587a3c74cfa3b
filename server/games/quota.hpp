// Counts this server's unfinished games, in all and for each address. Any thread may call it.
#pragma once

#include <mutex>
#include <unordered_map>
#include <vector>

#include "protocol/replies.hpp"
#include "server/platform/limits/limits.hpp"

namespace inarow::games {

class GameQuota {
public:
    /// Zero lifts either limit.
    GameQuota(std::size_t most, std::size_t most_per_address) : most_(most), by_address_(most_per_address) {}

    void open(GameId game);
    void close(GameId game);
    /// While a game is open it counts once against each address that it is charged to, even if the player leaves.
    void charge(GameId game, const std::string& address);

    std::size_t open_games();
    /// Says why the address may not have another game.
    std::optional<message::Error> find_refusal(const std::string& address, Instant now);

private:
    std::size_t most_;
    AddressQuota by_address_;
    std::mutex mutex_;
    std::unordered_map<GameId, std::vector<AddressQuota::Claim>> open_;
};

}  // namespace inarow::games
