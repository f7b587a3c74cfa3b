#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/network/weights.hpp"

/// The network's arithmetic, once for each instruction set. All give exactly the same numbers.
namespace inarow::network {

inline constexpr int max_block_side = (max_board_side + block_side - 1) / block_side;
inline constexpr int max_blocks = max_block_side * max_block_side;
inline constexpr int max_regions = (max_block_side + 1) * (max_block_side + 1);

/// A board's blocks, row after row, with x's channels first.
struct Blocks {
    Channels* sums;
    int rows;
    int cols;
};

/// A move changes one pattern of each side in a cell. The cell's new channels are kept apart from the old ones.
struct CellUpdate {
    std::uint16_t old_slot;
    std::uint16_t block;
    BySide<Pattern> old_patterns;
    BySide<Pattern> new_patterns;
};

struct MoveUpdate {
    BySide<const Channels*> embeddings;
    const Channels* slots;
    Channels* new_slots;  ///< There is one for each of `cells`.
    std::span<const CellUpdate> cells;
    CellUpdate taken;  ///< Its patterns are not used.
    Blocks old_blocks;
    Channels* new_blocks;
};

/// The total of the blocks and that of the regions, with the channels of the side to move first.
using Totals = std::array<Channels, 2>;

/// A position as the side to move sees it.
struct View {
    const SideWeights* weights;
    Side turn;
    Blocks blocks;
    const Totals* empty_totals;
    int initiative;
};

struct Kernels {
    const char* name;
    void (*update)(const MoveUpdate& update);
    Totals (*totals)(const View& view);
    /// Returns the log odds of a win, at `hidden_bits` plus `weight_bits`.
    std::int32_t (*value)(const View& view);
    /// Gives the log odds of each cell and of each block, at `hidden_bits` plus `cell_bits`. A move's are their sum.
    void (*policy)(const View& view, std::span<const Channels* const> cells, int* by_cell, int* by_block);
};

extern const Kernels plain_kernels;
extern const Kernels avx2_kernels;
extern const Kernels neon_kernels;

/// Lists those that this processor can run, the fastest last.
std::vector<const Kernels*> usable_kernels();
const Kernels& fastest_kernels();

}  // namespace inarow::network
