#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "engine/bot.hpp"
#include "engine/prng.hpp"
#include "tests/engine/shared_data.hpp"

namespace inarow {

inline void PrintTo(Cell cell, std::ostream* out) {
    *out << to_string(cell);
}

}  // namespace inarow

namespace inarow::test {

inline Cell cell(const char* name) {
    return parse_cell(name).value();
}

inline constexpr std::array all_levels{Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Max};

/// A clock that runs out when it has been read this often.
inline Bot::TimeUsed readings(int count) {
    return [count, read = 0]() mutable { return static_cast<double>(++read) / count; };
}

/// Checks a property on the same `cases` in every run, unless RC_PARAMS names a seed.
template <class Property>
void check_property(int cases, Property property) {
    rc::detail::TestParams params = rc::detail::configuration().testParams;
    if (std::getenv("RC_PARAMS") == nullptr) params = {.seed = 1, .maxSuccess = cases};
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

/// Draws from `least` to `most`, whatever size RapidCheck has reached.
inline int any_between(int least, int most) {
    return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

inline Rules any_rules(int longest_side) {
    const auto variant = static_cast<Variant>(any_between(0, static_cast<int>(Variant::Caro)));
    const int least = is_tournament(variant) ? 5 : 3;
    const int rows = any_between(least, longest_side);
    const int cols = any_between(least, longest_side);
    const int longest_k = any_between(0, 2) == 0 ? std::max(rows, cols) : std::min(std::max(rows, cols), 6);
    return {variant, rows, cols, is_tournament(variant) ? 5 : any_between(3, longest_k)};
}

/// A game of up to `plies` random moves that is not over.
inline Position random_position(const Rules& rules, int plies, Prng& prng) {
    Position position(rules);
    for (int i = 0; i < plies; ++i) {
        position.play(random_move(position, prng.next()));
        if (position.outcome()) position.undo();
    }
    return position;
}

/// Plays these stones in this order, leaving `turn` to move. Scattered stones on the bottom rows even the count.
inline Position with_stones(Variant variant, const std::string& xs, const std::string& os, Side turn = Side::X) {
    BySide<std::vector<Cell>> stones{parse_cells(xs), parse_cells(os)};
    BySide<std::vector<Cell>> spare{parse_cells("a13 d13 g13 j13 m13 o12"),
                                    parse_cells("a15 c15 e15 g15 i15 k15 m15 o15 b14 f14 h14 l14 n14")};
    const std::size_t lead = turn == Side::X ? 0 : 1;
    while (stones.x.size() != stones.o.size() + lead) {
        const Side behind = stones.x.size() < stones.o.size() + lead ? Side::X : Side::O;
        if (spare[behind].empty()) throw std::invalid_argument("too uneven");
        stones[behind].push_back(spare[behind].back());
        spare[behind].pop_back();
    }
    std::vector<Cell> moves;
    moves.reserve(stones.x.size() + stones.o.size());
    for (std::size_t i = 0; i < stones.x.size() + stones.o.size(); ++i)
        moves.push_back(stones[both_sides[i % 2]][i / 2]);
    return position_after({variant, 15, 15, 5}, moves);
}

}  // namespace inarow::test
