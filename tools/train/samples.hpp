#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/search/square.hpp"
#include "tools/train/games.hpp"

namespace inarow::train {

/// No variant's default board is larger.
inline constexpr int longest_side = 15;

/// One position, with what the network should say of it. It is small, since millions are kept.
struct Sample {
    using Rows = std::array<std::uint16_t, longest_side>;

    Variant variant = Variant::Freestyle;
    Side turn = Side::X;
    std::uint16_t initiative = 0;
    std::int16_t their_move = search::no_square;
    std::int16_t our_move = search::no_square;
    std::int16_t best_move = search::no_square;  ///< It is among the candidates, or else is `no_square`.
    BySide<Rows> stones;
    Rows candidates{};
    float points = 0.5;
};

std::vector<Sample> samples_of(const AnnotatedGame& game);

}  // namespace inarow::train
