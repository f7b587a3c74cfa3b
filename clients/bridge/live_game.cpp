#include "clients/bridge/live_game.hpp"

#include <algorithm>
#include <utility>

namespace inarow::bridge {
namespace {

template <class... Kinds>
std::optional<GameId> game_among(const auto& variant) {
    std::optional<GameId> game;
    ((std::holds_alternative<Kinds>(variant) && (game = std::get<Kinds>(variant).game)), ...);
    return game;
}

}  // namespace

std::optional<GameId> game_of(const Request& request) {
    using namespace request;
    return game_among<Move, Choose, Propose, Resign, Offer, Accept, Decline, Watch>(request);
}

std::optional<GameId> game_of(const Message& message) {
    using namespace message;
    return game_among<Game, Moved, Offer, Presence, Said, Renamed>(message);
}

bool is_action(const Request& request) {
    return std::holds_alternative<request::Move>(request) || std::holds_alternative<request::Choose>(request) ||
           std::holds_alternative<request::Propose>(request);
}

void LiveGame::note_time(const auto& state, match::Instant at) {
    const auto left = state.turn_limit ? state.turn_limit : view_.time_left();
    turn_ends_ = left ? std::optional(at + *left) : std::nullopt;
}

LiveGame::LiveGame(const message::Game& game, std::function<void(Request)> send, std::stop_token stop)
    : poller_(std::move(stop)), send_(std::move(send)) {
    if (game.clock) clock_ = game.clock->control;
    view_.receive(game);
    note_time(game, match::now());
}

void LiveGame::deliver(const Message& message, const Request* answers) {
    const std::scoped_lock lock(mutex_);
    inbox_.push_back({{message, answers != nullptr ? std::optional(*answers) : std::nullopt}, match::now()});
    poller_.waker()();
}

std::optional<LiveGame::Update> LiveGame::take() {
    std::unique_lock lock(mutex_);
    if (inbox_.empty()) return std::nullopt;
    auto [update, at] = std::move(inbox_.front());
    inbox_.pop_front();
    lock.unlock();

    update.changed = view_.receive(update.message);
    if (const auto* game = std::get_if<message::Game>(&update.message)) note_time(*game, at);
    if (const auto* moved = std::get_if<message::Moved>(&update.message)) note_time(*moved, at);
    if (update.answers && is_action(*update.answers)) {
        --actions_unanswered_;
        if (!std::holds_alternative<message::Error>(update.message)) ++actions_accepted_;
    }
    return std::move(update);
}

void LiveGame::send(Request request) {
    if (is_action(request)) ++actions_unanswered_;
    send_(std::move(request));
}

std::optional<Millis> LiveGame::time_left() const {
    if (!turn_ends_) return std::nullopt;
    return std::max(std::chrono::duration_cast<Millis>(*turn_ends_ - match::now()), Millis(0));
}

}  // namespace inarow::bridge
