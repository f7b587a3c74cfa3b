// The events of stored format 1. This decoder is frozen: it shares no struct with the live code.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace inarow::format1 {

// Sides are 0 for x and 1 for o. Times are milliseconds, and stamps count from 1970.

struct Cell {
    int row = 0;
    int col = 0;
};

struct Player {
    std::uint64_t id = 0;
    std::optional<int> bot;
    bool can_return = false;
};

struct Start {
    int variant = 0;
    int rows = 0;
    int cols = 0;
    int k = 0;
    std::optional<std::array<std::int64_t, 2>> initial_and_increment;
    std::vector<Cell> opening;
    std::array<Player, 2> players;
    bool listed = false;
    std::uint64_t seed = 0;
    std::optional<std::uint64_t> rematch_of;
};

enum class Kind : std::uint8_t {
    Started,
    Moved,
    Ended,
    Offered,
    Declined,
    TookBack,
    Rematched,
    Left,
    Returned,
    Interrupted
};

/// It has the fields of every kind. Names and connections are skipped, since later formats keep them elsewhere.
struct Event {
    std::int64_t stamp = 0;
    Kind kind{};
    Start start;
    Cell at;
    std::int64_t left = 0;    ///< What the side to move has afterwards.
    std::optional<int> side;  ///< The winner, the offerer, the asker or the one who left.
    int reason = 0;
    int offer_kind = 0;
    std::uint64_t next_game = 0;
    std::array<bool, 2> lost{};
};

/// Throws Damaged.
Event decode_event(std::string_view bytes);

}  // namespace inarow::format1
