#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "engine/openings/state.hpp"
#include "engine/position.hpp"

namespace inarow {

/// Stored games hold these numbers, so add new values at the end only.
enum class Level : std::uint8_t { Random, Easy, Medium, Hard, Max };

/// Every legal cell is equally likely. The game must not be over.
Cell random_move(const Position& position, std::uint64_t seed);

/// Placing a stone is as likely as each of the opening's options. Once the opening is over this is `random_move`.
OpeningAction random_action(const Position& position, const OpeningState& opening, std::uint64_t seed);

/// What becomes of the time that a move leaves unused.
enum class Pace : std::uint8_t {
    Spending,  ///< It is lost, so the search takes all of it unless the choice is forced.
    Saving,    ///< It is kept for later moves, so the search takes about a third, and more when the choice is unclear.
};

/// Plays at any level. It owns the search's memory, so keep one for each thread that thinks; it takes that memory
/// only when a level first needs it. Below `Max`, and given the time, the position and the seed decide the move.
class Bot {
public:
    /// How much of its time the caller has seen pass: 0 at the start, and 1 or more means "move now".
    /// It is asked about every tenth of a millisecond. The engine itself reads no clock.
    using TimeUsed = std::function<double()>;

    /// Only `Max` uses more than one thread, and not under an opening rule's steps. `TimeUsed` is asked by the
    /// caller's.
    explicit Bot(std::size_t table_bytes = std::size_t{16} << 20, std::size_t threads = 1);
    ~Bot();

    /// Returns a legal move, however little time there is. The game must not be over.
    Cell choose(const Position& position, Level level, std::uint64_t seed, const TimeUsed& time_used,
                Pace pace = Pace::Spending);
    /// Returns an action that the opening accepts, however little time there is. A turn may take several: ask again
    /// while the same seat is to act. Once the opening is over this is `choose`.
    OpeningAction act(const Position& position, const OpeningState& opening, Level level, std::uint64_t seed,
                      const TimeUsed& time_used);

private:
    struct Memory;
    Memory& memory();

    std::size_t table_bytes_;
    std::size_t threads_;
    std::unique_ptr<Memory> memory_;
};

}  // namespace inarow
