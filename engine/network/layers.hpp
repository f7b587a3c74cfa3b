#pragma once

#include <algorithm>

#include "engine/network/kernels.hpp"

namespace inarow::network {

/// The kernels, written once over `Simd`. That has `Words` of sixteen 16-bit numbers, `Sums` of eight 32-bit ones, and
/// operations on them that wrap around. The entry points are flattened, so that no function which was compiled for a
/// newer processor can be shared with other files.
template <class Simd>
class Layers {
public:
    static constexpr Kernels kernels(const char* name) { return {name, update, totals, value, policy}; }

private:
    using Words = typename Simd::Words;
    using Sums = typename Simd::Sums;
    using Hidden = std::array<std::int16_t, hidden_size>;
    using Regions = std::array<Channels, max_regions>;

    static Words load(const Channels& from, int half) {
        return Simd::load(from.values.data() + half * std::ptrdiff_t{lanes});
    }
    static void store(Channels& to, int half, Words words) {
        Simd::store(to.values.data() + half * std::ptrdiff_t{lanes}, words);
    }
    static Words rectify(Words words) { return Simd::max(words, Simd::repeat(0)); }
    static Words clip(Words words) { return Simd::min(rectify(words), Simd::repeat(cell_ceiling << cell_bits)); }
    /// Turns the index of a half from the mover's order into x's order.
    static int half_of(const View& view, int half) {
        return half ^ int { view.turn == Side::O };
    }

    [[gnu::flatten]] static void update(const MoveUpdate& move) {
        const auto [x, o] = move.embeddings;
        const Channels* const slots = move.slots;
        Channels* const blocks = move.new_blocks;
        const auto [old_blocks, rows, cols] = move.old_blocks;
        for (int block = 0; block < rows * cols; ++block) {
            for (const int half : {0, 1}) store(blocks[block], half, load(old_blocks[block], half));
        }
        for (const int half : {0, 1}) {
            Channels& block = blocks[move.taken.block];
            store(block, half, Simd::subtract(load(block, half), clip(load(slots[move.taken.old_slot], half))));
        }
        Channels* next = move.new_slots;
        for (const CellUpdate& update : move.cells) {
            const Channels& old = slots[update.old_slot];
            Channels& block = blocks[update.block];
            const Channels &old_x = x[update.old_patterns.x], &old_o = o[update.old_patterns.o];
            const Channels &new_x = x[update.new_patterns.x], &new_o = o[update.new_patterns.o];
#pragma GCC unroll 2
            for (int half = 0; half < 2; ++half) {
                const Words before = load(old, half);
                const Words after = Simd::add(Simd::add(before, Simd::subtract(load(new_x, half), load(old_x, half))),
                                              Simd::subtract(load(new_o, 1 - half), load(old_o, 1 - half)));
                store(*next, half, after);
                store(block, half, Simd::add(load(block, half), Simd::subtract(clip(after), clip(before))));
            }
            ++next;
        }
    }

    /// Calls `visit` with the index, half and channels of each region. There is one around each corner of a block.
    template <class Visit>
    static Totals pool(const View& view, Visit visit) {
        const auto [blocks, rows, cols] = view.blocks;
        const Words zero = Simd::repeat(0);
        Totals totals;
        for (const int half : {0, 1}) {
            const Words gains = load(view.weights->region_gains, half);
            const Words biases = load(view.weights->region_biases, half);
            const int from = half_of(view, half);
            Words all_blocks = zero;
            Words all_regions = zero;
            int index = 0;
            const auto add_region = [&](Words sum) {
                const Words region = rectify(Simd::add(Simd::multiply_high(sum, gains), biases));
                all_regions = Simd::add(all_regions, region);
                visit(index++, half, region);
            };
            const auto add_row = [&](auto column) {
                Words left = zero;
                for (int col = 0; col < cols; ++col) {
                    const Words right = column(col);
                    add_region(Simd::add(left, right));
                    left = right;
                }
                add_region(left);
            };
            const auto count_block = [&](int block) {
                const Words sum = load(blocks[block], from);
                all_blocks = Simd::add(all_blocks, Simd::multiply_high(sum, Simd::repeat(1 << gain_bits)));
                return sum;
            };
            add_row(count_block);
            for (int first = cols; first < rows * cols; first += cols) {
                add_row([&](int col) {
                    return Simd::add(load(blocks[first - cols + col], from), count_block(first + col));
                });
            }
            add_row([&](int col) { return load(blocks[(rows - 1) * cols + col], from); });
            store(totals[0], half, Simd::subtract(all_blocks, load((*view.empty_totals)[0], half)));
            store(totals[1], half, Simd::subtract(all_regions, load((*view.empty_totals)[1], half)));
        }
        return totals;
    }

    /// The outputs are at `hidden_bits`, and no lower than `floor`.
    template <std::size_t Inputs, std::size_t Outputs>
    static std::array<std::int16_t, Outputs> apply(const Dense<Inputs, Outputs>& layer,
                                                   const std::array<std::int16_t, Inputs>& inputs, std::int16_t floor) {
        constexpr std::size_t count = 2 * Outputs / lanes;
        Sums sums[count];  // As a template's argument, a vector type would lose its alignment.
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) sums[i] = Simd::load_sums(&layer.biases[i * lanes / 2]);
#pragma GCC unroll 4
        for (std::size_t pair = 0; pair < Inputs / 2; ++pair) {
            const Words repeated = Simd::repeat_pair(&inputs[2 * pair]);
#pragma GCC unroll 8
            for (std::size_t i = 0; i < count; ++i) {
                sums[i] = Simd::add_products(sums[i], repeated, Simd::load(&layer.weights[pair][i * lanes]));
            }
        }
        std::array<std::int16_t, Outputs> outputs;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < count; i += 2) {
            Simd::store(&outputs[i * lanes / 2], Simd::max(Simd::narrow(sums[i], sums[i + 1]), Simd::repeat(floor)));
        }
        return outputs;
    }

    static Hidden first_layer(const View& view, const Totals& totals) {
        std::array<std::int16_t, 2 * channels + lanes> inputs;
        for (int i = 0; i < 4; ++i) Simd::store(inputs.data() + i * std::ptrdiff_t{lanes}, load(totals[i / 2], i % 2));
        for (int bit = 0; bit < lanes; ++bit) {
            inputs[2 * channels + bit] = static_cast<std::int16_t>((view.initiative >> bit & 1) << hidden_bits);
        }
        return apply(view.weights->first, inputs, 0);
    }

    static std::int32_t dot(Words first, Words second, const std::int16_t* weights) {
        const Sums half = Simd::add_products(Simd::no_sums(), first, Simd::load(weights));
        return Simd::total(Simd::add_products(half, second, Simd::load(weights + lanes)));
    }

    [[gnu::flatten]] static Totals totals(const View& view) {
        return pool(view, [](int, int, Words) {});
    }

    [[gnu::flatten]] static std::int32_t value(const View& view) {
        const Hidden hidden = apply(view.weights->second, first_layer(view, totals(view)), 0);
        return dot(Simd::load(hidden.data()), Simd::load(&hidden[lanes]), view.weights->output.data());
    }

    [[gnu::flatten]] static void policy(const View& view, std::span<const Channels* const> cells, int* by_cell,
                                        int* by_block) {
        Regions regions;
        const Totals totals = pool(view, [&](int index, int half, Words words) { store(regions[index], half, words); });
        const auto weights = apply(view.weights->policy, first_layer(view, totals), INT16_MIN);
        const int ours = half_of(view, 0);
        for (const Channels* const cell : cells) {
            *by_cell++ = dot(clip(load(*cell, ours)), clip(load(*cell, 1 - ours)), weights.data());
        }
        const int cols = view.blocks.cols;
        for (int row = 0; row < view.blocks.rows; ++row) {
            for (int col = 0; col < cols; ++col) {
                const Channels* const above = &regions[row * (cols + 1) + col];
                const Channels* const below = above + cols + 1;
                const auto around = [&](int half) {
                    return Simd::add(Simd::add(load(above[0], half), load(above[1], half)),
                                     Simd::add(load(below[0], half), load(below[1], half)));
                };
                constexpr int bound = 1 << 27;
                *by_block++ = std::clamp(dot(around(0), around(1), &weights[channels]), -bound, bound) *
                              (1 << (cell_bits - region_bits));
            }
        }
    }
};

}  // namespace inarow::network
