#include "server/service/bot_seat.hpp"

#include "server/service/service.hpp"

namespace inarow {

std::optional<Order> BotSeat::prompt(const Session& session) {
    const Position& position = session.position;
    const Side side = position.turn();
    const Player& bot = session.seats[side].player;
    if (!bot.bot || session.result || thought_.stop_possible()) return std::nullopt;
    Service& service = worker_.service();
    const auto& opponent = session.seats[other(side)].link;
    if (opponent && opponent->server != service.store().here()) return std::nullopt;

    const auto order_for = [&worker = worker_, id = bot.id, ply = position.ply().next()](Cell cell) {
        return Order{.actor = {id}, .command = command::Move{cell, ply}, .arrived = worker.loop().now()};
    };
    const std::uint64_t seed = session.seed ^ (static_cast<std::uint64_t>(position.ply().count) << 48);
    if (bot.bot == Level::Random) return order_for(random_move(position, seed));

    thought_ = std::stop_source();
    const Millis left = session.time_left(side, worker_.loop().now());
    service.bots().ask(
        {.position = position,
         .level = *bot.bot,
         .seed = seed,
         .budget = thinking_budget(service.config().bot_think, session.settings.clock, left),
         .unwanted = thought_.get_token(),
         .answer = [&worker = worker_, game = session.id, unwanted = thought_.get_token(), order_for](Cell cell) {
             worker.post([&worker, game, unwanted, order_for, cell] {
                 if (!unwanted.stop_requested()) worker.submit(game, order_for(cell));
             });
         }});
    return std::nullopt;
}

void BotSeat::forget() {
    thought_.request_stop();
    thought_ = std::stop_source(std::nostopstate);
}

std::optional<Order> BotSeat::answer_offer(const Session& session, const event::Offered& offer) const {
    const Player& bot = session.seats[other(offer.side)].player;
    if (!bot.bot) return std::nullopt;
    return Order{.actor = {bot.id},
                 .command = offer.what == OfferKind::Draw ? Command(command::Decline{offer.what})
                                                          : Command(command::Accept{offer.what}),
                 .arrived = worker_.loop().now(),
                 .must_happen = true};
}

}  // namespace inarow
