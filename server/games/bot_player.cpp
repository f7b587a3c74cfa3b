#include "server/games/bot_player.hpp"

#include "server/games/hosts.hpp"

namespace inarow::games {

bool BotPlayer::is_due(const Context& context) const {
    const Game& game = context.game;
    if (game.ending || !game.is_bot(game.to_act()) || thought_.stop_possible()) return false;
    const players::Presence& opponent = context.presence(other(game.to_act()));
    return !opponent.is_online() || opponent.is_on(context.here);
}

std::optional<Order> BotPlayer::prompt(const Context& context, EventLoop& loop, Hosts& hosts, BotPool& pool,
                                       Millis most_time) {
    const Game& game = context.game;
    const Position& position = game.position;
    const Participant& bot = game.start.players[game.to_act()];
    const auto order_for = [&loop, id = bot.id, ply = position.ply().next()](Cell cell) {
        return Order{.actor = {id}, .command = request::Move{.at = cell, .ply = ply}, .arrived = loop.now()};
    };
    const std::uint64_t seed = game.start.seed ^ (static_cast<std::uint64_t>(position.ply().count) << 48);
    if (bot.bot == Level::Random) return order_for(random_move(position, seed));

    thought_ = std::stop_source();
    pool.ask({.position = position,
              .level = *bot.bot,
              .seed = seed,
              .budget = thinking_budget(most_time, game.start.settings.clock, context.movers_time()),
              .unwanted = thought_.get_token(),
              .answer = [&loop, &hosts, id = game.id, unwanted = thought_.get_token(), order_for](Cell cell) {
                  loop.post([&loop, &hosts, id, unwanted, order_for, cell] {
                      if (!unwanted.stop_requested()) hosts.submit(loop, id, order_for(cell));
                  });
              }});
    return std::nullopt;
}

void BotPlayer::stop_thinking() {
    thought_.request_stop();
    thought_ = std::stop_source(std::nostopstate);
}

}  // namespace inarow::games
