#include "clients/connection/request_tracker.hpp"

#include <algorithm>
#include <utility>

namespace inarow::connection {
namespace {

template <class... Kinds>
bool is_one_of(const Request& request) {
    return (std::holds_alternative<Kinds>(request) || ...);
}

bool contains(const std::vector<GameId>& games, GameId game) {
    return std::ranges::find(games, game) != games.end();
}

bool asks_for_a_game(const Request& request) {
    return is_one_of<request::Play, request::Join, request::Host>(request);
}

/// An action that names its game and its ply is safe to send twice.
template <class Action>
bool lacks_game_or_ply(const Request& request) {
    const auto* action = std::get_if<Action>(&request);
    return action && (!action->game || !action->ply);
}

bool could_count_twice(const Request& request) {
    return lacks_game_or_ply<request::Move>(request) || lacks_game_or_ply<request::Choose>(request) ||
           lacks_game_or_ply<request::Propose>(request) || is_one_of<request::Say>(request);
}

bool is_retryable(const Request& request) {
    return is_one_of<request::Move, request::Choose, request::Propose, request::Resign, request::Watch>(request) &&
           !could_count_twice(request);
}

bool is_temporary_refusal(const Message& message) {
    const auto* error = std::get_if<message::Error>(&message);
    return error && (error->code == ErrorCode::Unavailable || error->code == ErrorCode::RateLimited);
}

}  // namespace

RequestTracker::Entry RequestTracker::entry_for(Request request, bool restores) {
    return {.id = {std::to_string(++last_id_)}, .request = std::move(request), .restores = restores};
}

void RequestTracker::add(Request request) {
    unanswered_.push_back(entry_for(std::move(request), false));
}

std::vector<std::string> RequestTracker::take_due() {
    std::vector<std::string> texts;
    for (auto& entry : unanswered_) {
        if (entry.status != Status::Due) continue;
        texts.push_back(encode_request(entry.request, entry.id));
        entry.status = Status::Sent;
    }
    return texts;
}

RequestTracker::Disposition RequestTracker::receive(const DecodedMessage& message) {
    Disposition disposition;
    const auto entry = std::ranges::find_if(unanswered_, [&](const Entry& each) { return each.id == message.id; });
    if (entry != unanswered_.end()) {
        if (is_temporary_refusal(message.content) && (entry->restores || is_retryable(entry->request))) {
            entry->status = Status::Postponed;
            return {.action = Disposition::Action::RetryLater};
        }
        disposition.answers = std::move(entry->request);
        unanswered_.erase(entry);
    }
    track(message.content, disposition.answers ? &*disposition.answers : nullptr);
    const auto* game = std::get_if<message::Game>(&message.content);
    if (game && !disposition.answers && already_answered(*game)) disposition.action = Disposition::Action::HoldBack;
    return disposition;
}

void RequestTracker::retry() {
    for (auto& entry : unanswered_) {
        if (entry.status == Status::Postponed) entry.status = Status::Due;
    }
}

void RequestTracker::resume(const message::Welcome& welcome) {
    const bool seated = std::ranges::any_of(welcome.games, [&](GameId game) { return !contains(playing_, game); });
    if (seated) wait_.reset();

    std::vector<Entry> due;
    for (const GameId game : playing_) {
        if (!contains(welcome.games, game)) due.push_back(entry_for(request::Watch{game}, true));
    }
    for (const GameId game : watching_) due.push_back(entry_for(request::Watch{game}, true));
    if (wait_) due.push_back(entry_for(*wait_, true));
    for (auto& entry : unanswered_) {
        const bool may_have_worked = could_count_twice(entry.request) || (seated && asks_for_a_game(entry.request));
        if (entry.restores || (entry.status == Status::Sent && may_have_worked)) continue;
        entry.status = Status::Due;
        due.push_back(std::move(entry));
    }
    unanswered_ = std::move(due);

    // The connection may be lost again before their Game messages come.
    for (const GameId game : welcome.games) {
        if (!contains(playing_, game)) playing_.push_back(game);
    }
}

void RequestTracker::track(const Message& message, const Request* answers) {
    if (const auto* moved = std::get_if<message::Moved>(&message)) {
        if (moved->result) forget(moved->game);
    } else if (const auto* game = std::get_if<message::Game>(&message)) {
        track(*game, answers);
    } else if (const auto* waiting = std::get_if<message::Waiting>(&message); waiting && answers) {
        wait_ = *answers;
        if (auto* play = std::get_if<request::Play>(&*wait_); play && waiting->room) play->room = waiting->room;
    } else if (std::get_if<request::Cancel>(answers)) {
        if (!is_temporary_refusal(message)) cancel_wait();
    } else if (const auto* error = std::get_if<message::Error>(&message)) {
        const bool about_the_wait = answers ? asks_for_a_game(*answers) : error->code == ErrorCode::NoSuchRoom;
        if (about_the_wait && error->code != ErrorCode::AlreadyWaiting) wait_.reset();
        if (const auto* watch = std::get_if<request::Watch>(answers)) forget(watch->game);
    } else if (const auto* unwatch = std::get_if<request::Unwatch>(answers)) {
        std::erase(watching_, unwatch->game);
    }
}

/// The server may not have had the wait to cancel, if it was too busy to take it up again.
void RequestTracker::cancel_wait() {
    wait_.reset();
    std::erase_if(unanswered_, [](const Entry& entry) { return entry.restores && asks_for_a_game(entry.request); });
}

void RequestTracker::track(const message::Game& game, const Request* answers) {
    if (game.result) return forget(game.game);
    auto& games = game.you ? playing_ : watching_;
    if (contains(games, game.game)) return;
    games.push_back(game.game);
    if (!answers || asks_for_a_game(*answers)) wait_.reset();
}

void RequestTracker::forget(GameId game) {
    std::erase(playing_, game);
    std::erase(watching_, game);
}

bool RequestTracker::already_answered(const message::Game& game) const {
    const Ply next{static_cast<int>(game.moves.size()) + 1};
    return !game.result && std::ranges::any_of(unanswered_, [&](const Entry& entry) {
        const auto* move = std::get_if<request::Move>(&entry.request);
        return move && move->game == game.game && move->ply == next;
    });
}

}  // namespace inarow::connection
