#include "server/games/bot_player.hpp"

#include "protocol/overloaded.hpp"
#include "server/games/hosts.hpp"

namespace inarow::games {
namespace {

Command command_for(const OpeningAction& action, Ply ply) {
    return std::visit(
        Overloaded{
            [ply](Cell cell) -> Command { return request::Move{.at = cell, .ply = ply}; },
            [ply](OpeningOption option) -> Command { return request::Choose{.option = option, .ply = ply}; },
            [ply](const std::vector<Cell>& cells) -> Command { return request::Propose{.cells = cells, .ply = ply}; }},
        action);
}

}  // namespace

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
    const auto order_for = [&loop, id = bot.id, ply = position.ply().next()](const OpeningAction& action) {
        return Order{.actor = {id}, .command = command_for(action, ply), .arrived = loop.now()};
    };
    const std::uint64_t seed =
        game.start.seed ^ (static_cast<std::uint64_t>(position.ply().count) << 48) ^ (game.opening_acts.size() << 40);
    if (bot.bot == Level::Random) return order_for(random_action(position, game.opening, seed));

    thought_ = std::stop_source();
    const std::stop_token unwanted = thought_.get_token();
    pool.ask({.position = position,
              .opening = game.opening,
              .level = *bot.bot,
              .seed = seed,
              .budget = thinking_budget(most_time, game.start.settings.clock, context.movers_time()),
              .unwanted = unwanted,
              .answer = [&loop, &hosts, id = game.id, unwanted, order_for](const OpeningAction& action) {
                  loop.post([&loop, &hosts, id, unwanted, order_for, action] {
                      if (!unwanted.stop_requested()) hosts.submit(loop, id, order_for(action));
                  });
              }});
    return std::nullopt;
}

void BotPlayer::stop_thinking() {
    thought_.request_stop();
    thought_ = std::stop_source(std::nostopstate);
}

}  // namespace inarow::games
