#pragma once

#include <vector>

#include "clients/console/game_view.hpp"
#include "clients/console/input.hpp"
#include "clients/console/link.hpp"

namespace inarow::console {

/// What can be done at one game, during it and after: moves, offers and chat.
class Table {
public:
    Table(Terminal& terminal, Link& link, message::Game game);

    /// Takes any message, and ignores those about other games.
    void hear(const Heard& heard);
    /// For a player: any input but `quit`.
    void obey(const Input& input);
    /// Closes open rematch offers, when the player turns to something else.
    void leave();

    /// An answer that needs nothing more from the player is on its way, and their next line depends on it.
    [[nodiscard]] bool expects_answer() const;
    GameView& view() { return view_; }
    [[nodiscard]] const GameView& view() const { return view_; }

private:
    void move(Cell cell);
    void run(Command command);
    void offer(OfferKind what);
    void answer(bool accept);
    void hear(const message::Offer& offer);
    void hear_refusal(const message::Error& error, const Heard& heard);
    void forget_offers();

    Terminal& terminal_;
    Link& link_;
    GameView view_;
    GameId id_;
    std::vector<OfferKind> mine_;
    std::vector<OfferKind> theirs_;  ///< Oldest first.
};

}  // namespace inarow::console
