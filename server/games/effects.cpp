#include "server/games/effects.hpp"

#include "protocol/overloaded.hpp"
#include "server/games/decide.hpp"
#include "server/games/rematch_offers.hpp"

namespace inarow::games {
namespace {

Ply ply_after(const Game& game, const Event& event) {
    const Ply ply = game.position.ply();
    if (const auto* takeback = std::get_if<event::TookBack>(&event)) {
        return {ply.count - (takeback->asker == game.to_act() ? 2 : 1)};
    }
    return std::holds_alternative<event::Moved>(event) ? ply.next() : ply;
}

BySeat<bool> who_missed(const Game& game, const Event& event) {
    const auto* end = std::get_if<event::Ended>(&event);
    if (end == nullptr || !end->is_no_show) return {};
    const auto has_missed = [&](Seat seat) { return !game.seats[seat].has_had_turn && end->winner != seat; };
    return {has_missed(Seat::First), has_missed(Seat::Second)};
}

Work effects_after_the_end(const Game& game, const Event& event, Repository& repository) {
    const auto offer_by = [&](Seat offerer) {
        const auto& players = game.start.players;
        return RematchOffer{game.id, game.length, players[offerer].id, players[other(offerer)].id,
                            game.colours().side_of(offerer)};
    };
    return std::visit(Overloaded{[&](const event::Offered& offered) -> Work {
                                     return [offer = offer_by(offered.offerer)](Transaction& transaction) {
                                         open_rematch_offer(transaction, offer);
                                     };
                                 },
                                 [&](const event::Declined& declined) -> Work {
                                     return [offer = offer_by(declined.offerer)](Transaction& transaction) {
                                         decline_rematch_offer(transaction, offer);
                                     };
                                 },
                                 [&](const event::Rematched& rematched) -> Work {
                                     return [&repository, start = rematch_of(game),
                                             next = rematched.next](Transaction& transaction) {
                                         repository.create(transaction, {start}, next);
                                         delete_rematch_offer(transaction, *start.rematch_of);
                                     };
                                 },
                                 [](const auto&) { return Work(); }},
                      event);
}

}  // namespace

Effects effects_of(Game& game, const StampedEvent& event, Repository& repository) {
    Effects effects{{.game = game.id,
                     .position = game.length,
                     .bytes = encode_event(event, game.id, game.length),
                     .ply = ply_after(game, event.event)}};
    Append& append = effects.append;
    if (game.ending) {
        append.is_final = true;
        append.on_stored = effects_after_the_end(game, event.event, repository);
        append.takes_locks = true;
    } else if (const auto ending = ending_of(game, event)) {
        const auto summary = effects.summary = std::make_shared<Summary>(summary_of(game));
        summary->ply = append.ply;
        summary->ending = ending;
        summary->missed = who_missed(game, event.event);
        append.is_final = true;
        append.needs_load = summary->is_rated;
        append.takes_locks = summary->is_rated || summary->tournament;
        append.on_stored = [&repository, summary](Transaction& transaction) {
            repository.finish(transaction, *summary);
        };
    } else if (!game.opening.is_over()) {
        Game after = game;
        apply(after, event, {});
        // A listing shows the colours that the players hold now.
        if (after.colours() != game.colours())
            append.on_stored = std::bind_front(Repository::revise, summary_of(after));
    }
    return effects;
}

}  // namespace inarow::games
