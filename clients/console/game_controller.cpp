#include "clients/console/game_controller.hpp"

#include <algorithm>
#include <utility>

#include "clients/console/opening_guide.hpp"
#include "clients/console/phrases.hpp"
#include "protocol/overloaded.hpp"
#include "protocol/text.hpp"

namespace inarow::console {
namespace {

std::string offer_name(OfferKind what) {
    return tr(phrase::offers.at(static_cast<std::size_t>(what)));
}

}  // namespace

GameController::GameController(Terminal& terminal, EventSource& events, message::Game game)
    : terminal_(terminal), events_(events), view_(terminal, std::move(game)), id_(view_.game().game) {}

void GameController::handle(const Received& received) {
    std::visit(Overloaded{
                   // The server repeats the offers that are still open.
                   [&](const message::Welcome&) { forget_offers(); },
                   [&](const message::Game& game) {
                       if (game.game != id_ || view_.over()) return;
                       if (game.result || game.moves != view_.game().moves) forget_offers();
                       view_.update(game);
                   },
                   [&](const message::Moved& moved) {
                       if (moved.game != id_) return;
                       view_.update(moved);
                       if (view_.over()) forget_offers();
                   },
                   [&](const message::Presence& presence) {
                       if (presence.game == id_) view_.update(presence);
                   },
                   [&](const message::Renamed& renamed) {
                       if (renamed.game == id_) view_.update(renamed);
                   },
                   [&](const message::Offer& offer) {
                       if (offer.game == id_ && view_.game().you) handle(offer);
                   },
                   [&](const message::Said& said) {
                       if (said.game != id_) return;
                       terminal_.print_quoted(tr(phrase::chat, view_.name(said.side), printable(said.text)));
                       if (said.delivered == false) terminal_.say(phrase::not_delivered, view_.name(other(said.side)));
                   },
                   [&](const message::Ok&) {
                       const auto* offer = received.answer_to<request::Offer>();
                       if (!offer || offer->game != id_) return;
                       mine_.push_back(offer->what);
                       terminal_.say(phrase::you_offered, offer_name(offer->what));
                   },
                   [&](const message::Error& error) { handle_refusal(error, received); },
                   [](const auto&) {},
               },
               received.message);
}

void GameController::handle(const message::Offer& offer) {
    const bool is_mine = offer.side == view_.game().you;
    auto& offers = is_mine ? mine_ : theirs_;
    const bool was_open = std::erase(offers, offer.what) > 0;
    if (offer.state == OfferState::Open) {
        offers.push_back(offer.what);
        if (!is_mine) terminal_.say(phrase::they_offered, view_.name(offer.side), offer_name(offer.what));
    } else if (offer.state == OfferState::Declined && is_mine) {
        terminal_.say(phrase::they_declined, view_.name(other(offer.side)), offer_name(offer.what));
    } else if (was_open) {
        terminal_.say(phrase::withdrawn, offer_name(offer.what));
    }
}

void GameController::handle_refusal(const message::Error& error, const Received& received) {
    const auto* move = received.answer_to<request::Move>();
    const auto* chat = received.answer_to<request::Say>();
    if (move && error.rule) {
        terminal_.say(phrase::forbidden, view_.name(move->at), name_of(*error.rule));
    } else if (move || received.answer_to<request::Choose>() || received.answer_to<request::Propose>()) {
        terminal_.print(terminal_.display().convert_text(describe(error), view_.game().rules.rows));
    } else if (chat && error.code == ErrorCode::BadRequest) {
        terminal_.say(phrase::say_what);
    } else if (chat && error.code == ErrorCode::RateLimited) {
        // It is not sent again, because moves typed after a long paste would have to wait behind it.
        terminal_.print_quoted(tr(phrase::chat_too_fast, chat->text));
    } else if (received.answer_to<request::Offer>() || received.answer_to<request::Accept>() || chat ||
               received.answer_to<request::Resign>() || received.answer_to<request::Abort>()) {
        terminal_.print(describe(error));
    }
}

void GameController::execute(const Input& input) {
    if (const auto* cell = std::get_if<Cell>(&input)) return move(*cell);
    if (const auto* choice = std::get_if<Choice>(&input)) return choose(*choice);
    if (const auto* proposal = std::get_if<Proposal>(&input)) return propose(*proposal);
    if (const auto* command = std::get_if<Command>(&input)) return run(*command);
    if (const auto* chat = std::get_if<Chat>(&input)) {
        return chat->text.empty() ? terminal_.say(phrase::say_what) : events_.send(request::Say{id_, chat->text});
    }
    if (!std::holds_alternative<Blank>(input)) terminal_.say(phrase::not_understood);
}

std::optional<Cell> GameController::free_cell(Cell typed) {
    const auto& game = view_.game();
    const auto& rules = game.rules;
    const Cell cell = terminal_.display().convert(typed, rules.rows);
    if (!game.board.holds({&cell, 1})) {
        terminal_.say(phrase::off_board, rules.rows, rules.cols, static_cast<char>('a' + rules.cols - 1));
    } else if (std::ranges::count(game.moves, cell) > 0) {
        terminal_.say(phrase::taken, view_.name(cell));
    } else {
        return cell;
    }
    return std::nullopt;
}

Ply GameController::next_ply() const {
    return Ply{static_cast<int>(view_.game().moves.size()) + 1};
}

void GameController::move(Cell typed) {
    const auto& game = view_.game();
    if (!view_.my_turn()) return terminal_.say(phrase::not_your_turn);
    const auto cell = free_cell(typed);
    if (!cell) return;
    if (game.step.allowed && std::ranges::count(*game.step.allowed, *cell) == 0) {
        return terminal_.say(phrase::outside_allowed, name_allowed(game, terminal_.display()));
    }
    events_.send(request::Move{id_, *cell, next_ply()});
}

void GameController::choose(Choice choice) {
    if (!view_.my_turn()) return terminal_.say(phrase::not_your_turn);
    const bool is_x = view_.game().you == Side::X;
    const bool takes_x = choice == Choice::X || choice == (is_x ? Choice::Stay : Choice::Swap);
    const auto colour = takes_x ? OpeningOption::X : OpeningOption::O;
    const auto option = choice == Choice::PlaceTwo ? OpeningOption::PlaceTwo : colour;
    if (!offers(view_.game(), option)) return terminal_.say(phrase::not_offered);
    events_.send(request::Choose{id_, option, next_ply()});
}

void GameController::propose(const Proposal& proposal) {
    if (!view_.my_turn()) return terminal_.say(phrase::not_your_turn);
    if (!offers(view_.game(), OpeningOption::Propose)) return terminal_.say(phrase::not_offered);
    if (proposal.cells.empty()) return terminal_.say(phrase::propose_what);
    request::Propose request{.game = id_, .ply = next_ply()};
    for (const Cell typed : proposal.cells) {
        const auto cell = free_cell(typed);
        if (!cell) return;
        request.cells.push_back(*cell);
    }
    events_.send(std::move(request));
}

void GameController::run(Command command) {
    const bool in_tournament = view_.game().tournament.has_value();
    if (in_tournament && (command == Command::Abort || command == Command::Undo || command == Command::Rematch)) {
        return terminal_.say(phrase::not_in_tournament);
    }
    switch (command) {
        case Command::Help:
            return terminal_.say(phrase::game_help,
                                 tr(in_tournament ? phrase::tournament_game_help : phrase::casual_game_help));
        case Command::Board:
            return view_.draw();
        case Command::Resign:
            return view_.over() ? terminal_.say(phrase::game_over) : events_.send(request::Resign{id_});
        case Command::Abort:
            return view_.over() ? terminal_.say(phrase::game_over) : events_.send(request::Abort{id_});
        case Command::Draw:
            return offer(OfferKind::Draw);
        case Command::Undo:
            return offer(OfferKind::Takeback);
        case Command::Rematch:
            return offer(OfferKind::Rematch);
        case Command::Yes:
        case Command::No:
            return answer(command == Command::Yes);
        case Command::Quit:
        case Command::Cancel:
            return terminal_.say(phrase::not_understood);
    }
}

void GameController::offer(OfferKind what) {
    if (view_.over() && what != OfferKind::Rematch) return terminal_.say(phrase::game_over);
    wants_rematch_ = view_.over();
    events_.send(request::Offer{id_, what});
}

void GameController::answer(bool accept) {
    if (theirs_.empty()) return terminal_.say(phrase::no_offer);
    const OfferKind what = theirs_.back();
    theirs_.pop_back();
    wants_rematch_ = accept && what == OfferKind::Rematch;
    if (accept) return events_.send(request::Accept{id_, what});
    events_.send(request::Decline{id_, what});
    terminal_.say(phrase::you_declined, offer_name(what));
}

void GameController::leave() {
    // Only leaving withdraws an offer, and one left open could start a second game.
    if (!mine_.empty()) events_.client().drop({});
    for (const OfferKind what : theirs_) events_.send(request::Decline{id_, what});
    forget_offers();
}

bool GameController::expects_answer() const {
    const auto& game = view_.game();
    return !mine_.empty() && (view_.over() || game.players[other(*game.you)].bot);
}

bool GameController::is_rematch(const message::Game& next) const {
    if (!wants_rematch_ || next.rules != view_.game().rules) return false;
    const auto& before = view_.game().players[other(*view_.game().you)];
    const auto& now = next.players[other(*next.you)];
    return before.bot ? before.bot == now.bot : before.id == now.id;
}

void GameController::forget_offers() {
    mine_.clear();
    theirs_.clear();
}

}  // namespace inarow::console
