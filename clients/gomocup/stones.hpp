#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/position.hpp"

namespace inarow::gomocup {

enum class Owner : std::uint8_t { Brain, Opponent };

/// Holds the board as the manager describes it: stones with owners but no colours, which need not come from a legal
/// game. Whatever does not fit the board throws a `Refusal`.
class Stones {
public:
    Stones(std::int64_t width, std::int64_t height);

    /// Converts the protocol's column and row.
    [[nodiscard]] Cell cell_at(const std::string& x, const std::string& y) const;
    void add(Cell cell, Owner owner);
    void remove(Cell cell);
    void clear() { stones_.clear(); }

    /// Returns the cells in the order in which they were added.
    [[nodiscard]] std::vector<Cell> cells() const;
    [[nodiscard]] Rules rules(Variant variant) const;
    /// Returns the position with the engine to move, which is o if it has fewer stones.
    [[nodiscard]] Position position(Variant variant) const;

private:
    struct Stone {
        Cell cell;
        Owner owner;
    };

    int cols_;
    int rows_;
    std::vector<Stone> stones_;
};

/// Writes a cell as the protocol does.
std::string coordinates(Cell cell);

}  // namespace inarow::gomocup
