#include "server/games/summary.hpp"

namespace inarow::games {

Summary starting_summary(GameId game, const event::Started& start, WallTime started_at) {
    return {.game = game,
            .rules = start.settings.rules,
            .is_rated = start.settings.rated,
            .opening_rule = start.settings.opening_rule,
            .is_listed = start.is_listed,
            .players = start.players,
            .ply = {static_cast<int>(start.settings.opening.size())},
            .started_at = started_at,
            .ratings = start.ratings,
            .tournament = start.tournament};
}

Summary summary_of(const Game& game) {
    Summary summary = starting_summary(game.id, game.start, game.started_at);
    summary.colours = game.colours();
    summary.rating_change = game.rating_change;
    summary.ply = game.position.ply();
    summary.ending = game.ending;
    return summary;
}

std::string encode_summary(const Summary& summary) {
    return stored::encode(summary, {static_cast<std::uint64_t>(summary.game)});
}

Summary decode_summary(std::string_view bytes, GameId game) {
    auto summary = stored::decode<Summary>(bytes, {static_cast<std::uint64_t>(game)});
    summary.game = game;
    return summary;
}

}  // namespace inarow::games
