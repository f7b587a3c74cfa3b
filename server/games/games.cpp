#include "server/games/games.hpp"

#include "server/games/rematch_offers.hpp"
#include "server/games/routes.hpp"
#include "server/games/tables.hpp"

namespace inarow::games {

Games::Games(const Config& config, const Limits& limits, const EventLoops& loops, Router& router, HttpRouter& routes,
             Store& store, Reader& reader, Metrics& metrics, players::Players& players)
    : config_(config),
      quota_(config.max_games, 4 * limits.sockets_per_address),
      repository_(store.is_shared()
                      ? make_postgres_logs(store, [this](Growth growth) { hosts_.hear(std::move(growth)); })
                      : make_sqlite_logs(),
                  config.seed, loops.size()),
      hosts_(loops, config_, router, store, repository_, sessions_, quota_, metrics),
      sessions_(router, hosts_, quota_, limits),
      listings_(router, reader, hosts_) {
    add_game_routes(routes, hosts_);
    metrics.gauge("inarow_games_active", "Unfinished games that this server holds.",
                  [this] { return static_cast<std::int64_t>(quota_.open_games()); });

    players.on_changed.add(Repository::spread_presence);
    players.on_disconnected.add([](Transaction& transaction, PlayerId player, const Link&, bool was_last) {
        if (was_last) withdraw_rematch_offers(transaction, player);
    });
    players.on_arrival.add([this](Transaction& transaction, players::Arrival& arrival) {
        arrival.games = unfinished_games(transaction.sql(), arrival.player);
        arrival.greetings.emplace_back([this, games = arrival.games, is_shared = arrival.is_shared](
                                           Connection& connection) { sessions_.rejoin(connection, games, is_shared); });
    });
    if (config.keep_finished) pruner_.emplace(store, *config.keep_finished);
}

}  // namespace inarow::games
