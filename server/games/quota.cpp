#include "server/games/quota.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace inarow::games {

void GameQuota::open(GameId game) {
    const std::scoped_lock lock(mutex_);
    open_.try_emplace(game);
}

void GameQuota::close(GameId game) {
    const std::scoped_lock lock(mutex_);
    open_.erase(game);
}

void GameQuota::charge(GameId game, const std::string& address) {
    const std::scoped_lock lock(mutex_);
    const auto open = open_.find(game);
    if (open == open_.end() || std::ranges::count(open->second, address, &AddressQuota::Claim::address) > 0) return;
    open->second.push_back(by_address_.claim(address));
}

std::size_t GameQuota::open_games() {
    const std::scoped_lock lock(mutex_);
    return open_.size();
}

std::optional<message::Error> GameQuota::find_refusal(const std::string& address, Instant now) {
    if (!by_address_.has_room(address, now)) {
        return message::Error{ErrorCode::TooManyGames,
                              fmt::format("One address may have {} unfinished games.", by_address_.most())};
    }
    if (most_ == 0 || open_games() < most_) return std::nullopt;
    return message::Error{ErrorCode::Unavailable,
                          fmt::format("The server is full: it holds its limit of {} games.", most_)};
}

}  // namespace inarow::games
