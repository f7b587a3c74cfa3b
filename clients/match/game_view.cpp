#include "clients/match/game_view.hpp"

#include "clients/match/errors.hpp"

namespace inarow::match {

bool GameView::follow(BlockingClient& client, std::optional<GameId> id) {
    bool changed = false;
    while (const auto update = client.take()) {
        if (const auto* game = std::get_if<message::Game>(&*update)) {
            if (game->game != id_.value_or(id.value_or(game->game))) continue;
            if (find_problem(game->rules)) throw ServerError("the server reported impossible rules");
            id_ = game->game;
            position_ = Position(game->rules);
            for (const Cell move : game->moves) play(move);
            result_ = game->result;
            clock_ = game->clock;
            away_ = {!game->players.x.online, !game->players.o.online};
            changed = true;
        } else if (const auto* moved = std::get_if<message::Moved>(&*update); moved != nullptr && moved->game == id_) {
            play(moved->at);
            result_ = moved->result;
            clock_ = moved->clock;
            changed = true;
        } else if (const auto* seen = std::get_if<message::Presence>(&*update); seen != nullptr && seen->game == id_) {
            away_[seen->side] = !seen->online;
        }
    }
    return changed;
}

std::optional<Millis> GameView::time_left() const {
    if (!clock_) return std::nullopt;
    return clock_->left[position_.turn()];
}

void GameView::play(Cell move) {
    if (position_.legality(move) != Legality::Legal) throw ServerError("the server reported an illegal move");
    position_.play(move);
}

}  // namespace inarow::match
