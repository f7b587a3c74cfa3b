#include "clients/match/game_view.hpp"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "clients/match/errors.hpp"

namespace inarow::match {

std::optional<OpeningState> find_opening_state(OpeningRule rule, const Position& position, Side turn,
                                               const message::OpeningStep& step) {
    if (!step.stone) return OpeningState();
    const std::vector<Cell> none;
    const std::vector<Cell>& moves = position.moves();
    std::vector<std::pair<OpeningState, Position>> open{{OpeningState(rule), Position(position.rules())}};
    while (!open.empty()) {
        const auto [opening, reached] = std::move(open.back());
        open.pop_back();
        if (opening.is_over()) continue;
        const std::size_t stones = reached.moves().size();
        if (stones == moves.size() && opening.turn(reached) == turn &&
            std::ranges::is_permutation(opening.options(), step.options.value_or(std::vector<OpeningOption>())) &&
            std::ranges::is_permutation(opening.allowed(reached).value_or(none), step.allowed.value_or(none))) {
            return opening;
        }
        // A plain move stands for a choice of colour before it, except at the last step.
        std::vector<OpeningAction> actions{OpeningOption::PlaceTwo};
        if (stones < moves.size()) {
            actions.emplace_back(moves[stones]);
        } else {
            actions.insert(actions.end(), {OpeningOption::X, step.allowed.value_or(none)});
        }
        for (const OpeningAction& action : actions) {
            if (opening.check(reached, action)) continue;
            auto& next = open.emplace_back(opening, reached);
            next.first.apply(next.second, action);
        }
    }
    return std::nullopt;
}

Request request_for(const OpeningAction& action, const GameView& view) {
    const Ply ply = view.position().ply().next();
    if (const auto* cell = std::get_if<Cell>(&action)) return request::Move{view.id(), *cell, ply};
    if (const auto* option = std::get_if<OpeningOption>(&action)) return request::Choose{view.id(), *option, ply};
    return request::Propose{view.id(), std::get<std::vector<Cell>>(action), ply};
}

bool GameView::follow(BlockingClient& client, std::optional<GameId> id) {
    bool changed = false;
    while (const auto message = client.take()) changed |= receive(*message, id);
    return changed;
}

bool GameView::receive(const Message& message, std::optional<GameId> id) {
    if (const auto* game = std::get_if<message::Game>(&message)) {
        return game->game == id_.value_or(id.value_or(game->game)) && update(*game);
    }
    if (const auto* moved = std::get_if<message::Moved>(&message); moved && moved->game == id_) {
        update(*moved);
        return true;
    }
    if (const auto* seen = std::get_if<message::Presence>(&message); seen && seen->game == id_) {
        away_[seat_of(seen->side)] = !seen->online;
    } else if (const auto* refused = std::get_if<message::Refused>(&message); refused && refused->game == id_) {
        refused_[seat_of(refused->side)] = *refused;
    }
    return false;
}

bool GameView::update(const message::Game& game) {
    if (find_problem(game.rules)) throw ServerError("the server reported impossible rules");
    const auto before = std::tuple(id_, position_.moves(), opening_, result_);
    if (!std::exchange(id_, game.game)) opener_ = game.players.x.id;
    rule_ = game.opening_rule;
    swapped_ = game.players.x.id != opener_;
    position_ = Position(game.rules);
    for (const Cell move : game.moves) play(move);
    for (const Side side : both_sides) away_[seat_of(side)] = !game.players[side].online;
    update_turn(game);
    return before != std::tie(id_, position_.moves(), opening_, result_);
}

void GameView::update(const message::Moved& moved) {
    if (moved.players) swapped_ = moved.players->x.id != opener_;
    play(moved.at);
    update_turn(moved);
}

template <class State>
void GameView::update_turn(const State& state) {
    you_ = state.you;
    result_ = state.result;
    clock_ = state.clock;
    if (!state.turn) return;
    const auto opening = find_opening_state(rule_, position_, *state.turn, state.step);
    if (!opening) throw ServerError("the server reported an opening that its rule does not allow");
    opening_ = *opening;
    refused_ = {};
}

std::optional<Millis> GameView::time_left() const {
    if (!clock_) return std::nullopt;
    return clock_->left[opening_.turn(position_)];
}

void GameView::play(Cell move) {
    if (position_.legality(move) != Legality::Legal) throw ServerError("the server reported an illegal move");
    position_.play(move);
}

}  // namespace inarow::match
