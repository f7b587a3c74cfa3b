#pragma once

#include <vector>

#include "clients/console/event_source.hpp"
#include "clients/console/game_view.hpp"
#include "clients/console/input.hpp"

namespace inarow::console {

/// Turns a player's input into requests about one game, during it and after: moves, offers and chat.
class GameController {
public:
    GameController(Terminal& terminal, EventSource& events, message::Game game);

    /// Takes any message, and ignores those about other games.
    void handle(const Received& received);
    /// Takes any input from a player except `quit`.
    void execute(const Input& input);
    /// Closes open rematch offers, when the player turns to something else.
    void leave();

    /// An answer that needs nothing more from the player is on its way, and their next line depends on it.
    [[nodiscard]] bool expects_answer() const;
    [[nodiscard]] bool has_offer_to_answer() const { return !theirs_.empty(); }
    /// Whether a new game of this player's is the rematch that they asked for or accepted here.
    [[nodiscard]] bool is_rematch(const message::Game& next) const;
    GameView& view() { return view_; }
    [[nodiscard]] const GameView& view() const { return view_; }

private:
    /// Returns the cell in the protocol's numbering, or says why no stone can go there.
    std::optional<Cell> free_cell(Cell typed);
    [[nodiscard]] Ply next_ply() const;
    void move(Cell typed);
    void choose(Choice choice);
    void propose(const Proposal& proposal);
    void run(Command command);
    void offer(OfferKind what);
    void answer(bool accept);
    void handle(const message::Offer& offer);
    void handle_refusal(const message::Error& error, const Received& received);
    void forget_offers();

    Terminal& terminal_;
    EventSource& events_;
    GameView view_;
    GameId id_;
    std::vector<OfferKind> mine_;
    std::vector<OfferKind> theirs_;  ///< Oldest first.
    bool wants_rematch_ = false;
};

}  // namespace inarow::console
