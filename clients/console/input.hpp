// Parses a typed line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/cell.hpp"

namespace inarow::console {

/// A longer line is never understood, so a reader need keep only one byte more.
inline constexpr std::size_t max_line_bytes = 4096;

enum class Command : std::uint8_t { Help, Board, Resign, Abort, Quit, Cancel, Draw, Undo, Rematch, Yes, No };

/// An answer to an opening rule's choice.
enum class Choice : std::uint8_t { X, O, Swap, Stay, PlaceTwo };

struct Proposal {
    std::vector<Cell> cells;  ///< It is empty if anything but cells followed the word.
    bool operator==(const Proposal&) const = default;
};

struct NotUnderstood {
    bool operator==(const NotUnderstood&) const = default;
};

struct Blank {
    bool operator==(const Blank&) const = default;
};

struct Number {
    int value = 0;
    bool operator==(const Number&) const = default;
};

struct Chat {
    std::string text;  ///< It is printable, and may be empty.
    bool operator==(const Chat&) const = default;
};

/// A cell may lie off any board.
using Input = std::variant<NotUnderstood, Blank, Number, Cell, Command, Chat, Choice, Proposal>;

/// Takes any bytes. Letter case, extra spaces and full-width forms make no difference, except inside chat.
Input parse_input(std::string_view line);

/// Reads a whole number as typed. One beyond a million counts as a million, which is out of range wherever it is used.
std::optional<int> parse_number(std::string_view text);

inline bool is(const Input& input, Command command) {
    return input == Input(command);
}

}  // namespace inarow::console
