#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/openings/rule.hpp"
#include "engine/openings/step.hpp"
#include "engine/position.hpp"

namespace inarow {

/// One of a game's two people, whatever colour they hold. The first is the opener, who starts as x.
enum class SeatId : std::uint8_t { First, Second };

constexpr SeatId other(SeatId seat) {
    return seat == SeatId::First ? SeatId::Second : SeatId::First;
}

/// Places a stone, takes an option other than `Propose`, or proposes these cells.
using OpeningAction = std::variant<Cell, OpeningOption, std::vector<Cell>>;

struct OpeningRefusal {
    enum class Reason : std::uint8_t { IllegalCell, OutsideAllowed, NotOffered, WrongCount, Repeated, Symmetric };

    Reason reason{};
    std::string message;  ///< This is a sentence for the player.
};

/// Who holds which colour, and how far an opening rule has got. It belongs to one `Position`, which starts empty and
/// changes only through `apply` until the opening is over. After that it answers as for a game with no rule.
class OpeningState {
public:
    /// The game's rules must suit the opening rule.
    explicit OpeningState(OpeningRule rule = OpeningRule::None);

    [[nodiscard]] bool is_over() const { return step_ == &openings::normal_play; }
    /// The stones that were placed as part of the opening. A takeback must leave at least these, and needs `is_over`.
    [[nodiscard]] Ply length() const { return length_; }

    [[nodiscard]] Side side_of(SeatId seat) const { return seat == holder_of_x_ ? Side::X : Side::O; }
    [[nodiscard]] SeatId seat_of(Side side) const { return side == Side::X ? holder_of_x_ : other(holder_of_x_); }
    /// The colour held by the person who must act. The next stone's colour is always `position.turn()`.
    [[nodiscard]] Side turn(const Position& position) const { return is_over() ? position.turn() : step_->actor; }
    [[nodiscard]] SeatId to_act(const Position& position) const { return seat_of(turn(position)); }

    /// What the one to act may do besides placing a stone.
    [[nodiscard]] std::vector<OpeningOption> options() const;
    /// The legal cells for the next stone, or nothing if the opening puts no limit on it.
    [[nodiscard]] std::optional<std::vector<Cell>> allowed(const Position& position) const;
    [[nodiscard]] const openings::Step& step() const { return *step_; }

    /// Returns the reason why the one to act may not do this, if there is one.
    [[nodiscard]] std::optional<OpeningRefusal> check(const Position& position, const OpeningAction& action) const;
    /// The action must pass `check`. A stone is played on the position.
    void apply(Position& position, const OpeningAction& action);

    bool operator==(const OpeningState&) const = default;

private:
    [[nodiscard]] bool allows(const Rules& rules, Cell cell) const;
    [[nodiscard]] const openings::Step* step_after(OpeningOption option) const;
    [[nodiscard]] std::optional<OpeningRefusal> check_move(const Position& position, Cell cell) const;
    [[nodiscard]] std::optional<OpeningRefusal> check_proposal(const Position& position,
                                                               const std::vector<Cell>& cells) const;
    void take(Side side);

    const openings::Step* step_;
    SeatId holder_of_x_ = SeatId::First;
    Ply length_;
    std::vector<Cell> proposed_;
};

}  // namespace inarow
