#include "clients/load/game_checker.hpp"

#include <algorithm>

namespace inarow::load {

Fault GameChecker::follow(const message::Game& game, bool may_have_missed) {
    if (game.game != game_) {
        if (in_play()) return "a second game began before the first had ended";
        game_ = game.game;
        position_ = Position(position_.rules());
    }
    if (game.rules != position_.rules()) return "the game has other rules than were asked for";
    const auto [known, news] = std::ranges::mismatch(position_.moves(), game.moves);
    if (known != position_.moves().end()) return "a move that was announced has been lost";
    if (news != game.moves.end() && !may_have_missed) return "a move was never announced";
    for (auto cell = news; cell != game.moves.end(); ++cell) {
        if (position_.legality(*cell) != Legality::Legal) return "the game holds an illegal move";
        position_.play(*cell);
    }
    return compare(game);
}

Fault GameChecker::follow(const message::Moved& moved) {
    if (moved.game != game_ || over_) return "a move came for a game that is not in play";
    if (moved.ply != position_.ply().next()) return "a move was skipped or repeated";
    if (moved.side != position_.turn()) return "the wrong side moved";
    if (position_.legality(moved.at) != Legality::Legal) return "an illegal move was announced";
    position_.play(moved.at);
    return compare(moved);
}

template <class State>
Fault GameChecker::compare(const State& state) {
    over_ = state.result.has_value();
    if (state.you != you_) return "`you` is wrong";
    if (state.board.cols != position_.rules().cols || state.board.cells != position_.cells()) return "`board` is wrong";
    if (over_ ? state.turn.has_value() : state.turn != position_.turn()) return "`turn` is wrong";
    if (const auto& outcome = position_.outcome()) {
        const Result expected{outcome->winner, outcome->winner ? Reason::Line : Reason::Full, outcome->line};
        if (state.result != expected) return "`result` is not the one on the board";
    } else if (over_ && (state.result->reason == Reason::Line || state.result->reason == Reason::Full)) {
        return "`result` is not the one on the board";
    }
    return std::nullopt;
}

}  // namespace inarow::load
