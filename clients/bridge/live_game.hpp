#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>

#include "clients/match/game_view.hpp"
#include "clients/match/poller.hpp"

namespace inarow::bridge {

/// Returns the game that a request or a message of a game in play is about.
std::optional<GameId> game_of(const Request& request);
std::optional<GameId> game_of(const Message& message);

/// Carries one game's messages from the connection's thread to the thread that plays it, and knows the game so far.
class LiveGame {
public:
    struct Update {
        Message message;
        std::optional<Request> answers;
        bool changed = false;  ///< The game ended or moved on. After a lost connection its state may only be repeated.
    };

    /// `send` must be safe to call on the game's thread.
    LiveGame(const message::Game& game, std::function<void(Request)> send, std::stop_token stop);

    /// Only this is for the connection's thread.
    void deliver(const Message& message, const Request* answers);

    /// Returns the next message, once the view has it.
    std::optional<Update> take();
    void send(Request request);

    [[nodiscard]] const match::GameView& view() const { return view_; }
    [[nodiscard]] const match::Poller& poller() const { return poller_; }
    [[nodiscard]] const std::optional<TimeControl>& clock() const { return clock_; }
    /// It is our turn, and no move or choice of ours awaits its reply.
    [[nodiscard]] bool must_act() const { return view_.my_turn() && actions_unanswered_ == 0; }
    [[nodiscard]] int actions_accepted() const { return actions_accepted_; }
    /// Returns the time until the one to act loses by the clock or by a limit on the turn, if there is either.
    [[nodiscard]] std::optional<Millis> time_left() const;

private:
    struct Arrival {
        Update update;
        match::Instant at;
    };

    void note_time(const auto& state, match::Instant at);

    match::Poller poller_;
    std::function<void(Request)> send_;
    std::optional<TimeControl> clock_;
    match::GameView view_;
    std::optional<match::Instant> turn_ends_;
    int actions_unanswered_ = 0;
    int actions_accepted_ = 0;

    std::mutex mutex_;
    std::deque<Arrival> inbox_;
};

/// Whether it is a move, a choice or a proposal.
bool is_action(const Request& request);

}  // namespace inarow::bridge
