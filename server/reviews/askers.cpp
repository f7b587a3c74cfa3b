#include "server/reviews/askers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/games/tables.hpp"
#include "server/players/players.hpp"

namespace inarow::reviews {

Async<Asker> admit_asker(Connection& connection, Reader& reader) {
    const auto& identity = connection.state<players::Identity>();
    if (identity.needs_account && !identity.is_account) throw Refusal{players::accounts_only()};
    const PlayerId player = identity.player;
    // Both kinds of game need a hello.
    if (identity.has_token) {
        const bool is_competing = co_await reader.read(connection.loop(), [&](Sql& sql) {
            return std::ranges::any_of(games::unfinished_summaries(sql, player),
                                       [](const games::Summary& game) { return game.is_rated || game.tournament; });
        });
        if (is_competing) {
            throw Refusal{{ErrorCode::NotAllowed, "Finish your rated or tournament game before you ask the engine."}};
        }
    }
    co_return Asker{to_string(player), connection.address()};
}

void AskerRate::require(const Asker& asker, Instant now, std::string_view what) {
    if (const auto wait = players_.shortage(asker.player, now)) {
        throw Refusal{rate_limited(fmt::format("You have asked for too many {}; try again shortly.", what), *wait)};
    }
    if (const auto wait = addresses_.shortage(asker.address, now)) {
        throw Refusal{
            rate_limited(fmt::format("This address has asked for too many {}; try again shortly.", what), *wait)};
    }
}

void AskerRate::charge(const Asker& asker, Instant now, double cost) {
    players_.spend(asker.player, now, cost);
    addresses_.spend(asker.address, now, cost);
}

}  // namespace inarow::reviews
