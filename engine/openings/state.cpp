#include "engine/openings/state.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "engine/openings/symmetry.hpp"

namespace inarow {
namespace {

using Reason = OpeningRefusal::Reason;

const openings::Step* first_step_of(OpeningRule rule) {
    switch (rule) {
        case OpeningRule::Swap2:
            return &openings::swap2_start;
        case OpeningRule::Taraguchi10:
            return &openings::taraguchi10_start;
        case OpeningRule::None:
            break;
    }
    return &openings::normal_play;
}

std::optional<OpeningRefusal> check_legal(const Position& position, Cell cell) {
    switch (position.legality(cell)) {
        case Legality::GameOver:
            return OpeningRefusal{Reason::IllegalCell, "The game is over."};
        case Legality::OffBoard:
            return OpeningRefusal{Reason::IllegalCell, "A cell is off the board."};
        case Legality::Occupied:
            return OpeningRefusal{Reason::IllegalCell, to_string(cell) + " is taken."};
        case Legality::Forbidden:
            return OpeningRefusal{Reason::IllegalCell, to_string(cell) + " is forbidden."};
        case Legality::Legal:
            break;
    }
    return std::nullopt;
}

}  // namespace

OpeningState::OpeningState(OpeningRule rule) : step_(first_step_of(rule)) {}

const openings::Step* OpeningState::step_after(OpeningOption option) const {
    if (option == OpeningOption::PlaceTwo) return step_->after_place_two;
    return option == OpeningOption::Propose ? step_->after_proposal : step_->after_colour;
}

std::vector<OpeningOption> OpeningState::options() const {
    std::vector options{OpeningOption::X, OpeningOption::O, OpeningOption::PlaceTwo, OpeningOption::Propose};
    std::erase_if(options, [&](OpeningOption option) { return step_after(option) == nullptr; });
    return options;
}

bool OpeningState::allows(const Rules& rules, Cell cell) const {
    if (!proposed_.empty()) return std::ranges::count(proposed_, cell) != 0;
    const int distance = std::max(std::abs(cell.row - rules.rows / 2), std::abs(cell.col - rules.cols / 2));
    return !step_->radius || distance <= *step_->radius;
}

std::optional<std::vector<Cell>> OpeningState::allowed(const Position& position) const {
    if (!proposed_.empty()) return proposed_;
    if (!step_->radius) return std::nullopt;
    std::vector<Cell> cells = position.legal_cells();
    std::erase_if(cells, [&](Cell cell) { return !allows(position.rules(), cell); });
    return cells;
}

std::optional<OpeningRefusal> OpeningState::check(const Position& position, const OpeningAction& action) const {
    if (const auto* cell = std::get_if<Cell>(&action)) return check_move(position, *cell);
    if (const auto* cells = std::get_if<std::vector<Cell>>(&action)) return check_proposal(position, *cells);
    const auto option = std::get<OpeningOption>(action);
    if (option == OpeningOption::Propose) return check_proposal(position, {});
    if (step_after(option) != nullptr) return std::nullopt;
    return OpeningRefusal{Reason::NotOffered, option == OpeningOption::PlaceTwo
                                                  ? "Placing two more stones is not an option now."
                                                  : "Choosing a colour is not an option now."};
}

std::optional<OpeningRefusal> OpeningState::check_move(const Position& position, Cell cell) const {
    if (auto refusal = check_legal(position, cell)) return refusal;
    if (allows(position.rules(), cell)) return std::nullopt;
    const std::string stone = "Stone " + std::to_string(position.ply().next().count);
    if (!proposed_.empty()) return OpeningRefusal{Reason::OutsideAllowed, stone + " must be one of those proposed."};
    if (step_->radius == 0) return OpeningRefusal{Reason::OutsideAllowed, stone + " must be in the centre."};
    const std::string width = std::to_string(2 * *step_->radius + 1);
    return OpeningRefusal{Reason::OutsideAllowed,
                          stone + " must be in the central " + width + "x" + width + " square."};
}

std::optional<OpeningRefusal> OpeningState::check_proposal(const Position& position,
                                                           const std::vector<Cell>& cells) const {
    if (step_->after_proposal == nullptr) return OpeningRefusal{Reason::NotOffered, "Proposing is not an option now."};
    if (std::ssize(cells) != step_->proposal_size) {
        return OpeningRefusal{Reason::WrongCount, "Propose exactly " + std::to_string(step_->proposal_size) +
                                                      " cells, not " + std::to_string(cells.size()) + "."};
    }
    const openings::Symmetries symmetries(position);
    for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
        if (auto refusal = check_legal(position, *cell)) return refusal;
        const auto twin =
            std::find_if(cells.begin(), cell, [&](Cell other) { return symmetries.relate(other, *cell); });
        if (twin == cell) continue;
        if (*twin == *cell) return OpeningRefusal{Reason::Repeated, to_string(*cell) + " is proposed twice."};
        return OpeningRefusal{Reason::Symmetric, to_string(*twin) + " and " + to_string(*cell) +
                                                     " are symmetric: propose only one of them."};
    }
    return std::nullopt;
}

void OpeningState::take(Side side) {
    if (side != step_->actor) holder_of_x_ = other(holder_of_x_);
}

void OpeningState::apply(Position& position, const OpeningAction& action) {
    if (is_over()) return position.play(std::get<Cell>(action));
    assert(!check(position, action));
    if (const auto* cell = std::get_if<Cell>(&action)) {
        if (step_->after_colour != nullptr) take(position.turn());
        position.play(*cell);
        length_ = position.ply();
        proposed_ = std::vector<Cell>();
        step_ = step_->after_move;
    } else if (const auto* option = std::get_if<OpeningOption>(&action)) {
        if (*option != OpeningOption::PlaceTwo) take(*option == OpeningOption::X ? Side::X : Side::O);
        step_ = step_after(*option);
    } else {
        proposed_ = std::get<std::vector<Cell>>(action);
        step_ = step_->after_proposal;
    }
}

}  // namespace inarow
