#include <deque>
#include <set>

#include <gtest/gtest.h>

#include "clients/match/engine_process.hpp"
#include "clients/match/game_view.hpp"

namespace inarow::match {
namespace {

using Actions = std::deque<OpeningAction>;

TEST(Swap2Answer, DependsOnHowManyStonesWereListed) {
    const Cell a{.row = 2, .col = 1};
    const Cell b{.row = 4, .col = 3};
    const Cell c{.row = 16, .col = 15};
    EXPECT_EQ(parse_swap2_answer("1,2 3,4  15, 16 ", 0), (Actions{a, b, c}));
    EXPECT_EQ(parse_swap2_answer("1,2 3,4", 3), (Actions{OpeningOption::PlaceTwo, a, b}));
    for (const std::size_t stones : {3, 5}) {
        EXPECT_EQ(parse_swap2_answer("1,2", stones), Actions{a});
        EXPECT_EQ(parse_swap2_answer(" Swap ", stones), Actions{OpeningOption::X});
        for (const char* bad : {"", "1,2 3,4 5,6", "1,2 ok", "1,2,1", "swap2board"}) {
            EXPECT_EQ(parse_swap2_answer(bad, stones), std::nullopt) << bad;
        }
    }
    for (const char* bad : {"SWAP", "1,2", "1,2 3,4"}) EXPECT_EQ(parse_swap2_answer(bad, 0), std::nullopt) << bad;
    EXPECT_EQ(parse_swap2_answer("1,2 3,4", 5), std::nullopt);
}

/// Returns how many different steps were met.
std::size_t find_each_step(OpeningRule rule, Variant variant) {
    std::set<const openings::Step*> met;
    std::uint64_t seed = 0;
    for (int game = 0; game < 40; ++game) {
        Position position(default_rules(variant));
        for (OpeningState opening(rule); !opening.is_over();) {
            const message::OpeningStep told{position.turn(), opening.allowed(position), opening.options()};
            const auto found = find_opening_state(rule, position, opening.turn(position), told);
            EXPECT_TRUE(found && &found->step() == &opening.step() && found->allowed(position) == told.allowed) << seed;
            met.insert(&opening.step());
            opening.apply(position, random_action(position, opening, ++seed));
        }
    }
    return met.size();
}

TEST(OpeningStep, IsFoundFromWhatTheServerTells) {
    EXPECT_EQ(find_each_step(OpeningRule::Swap2, Variant::Standard), 7);
    EXPECT_EQ(find_each_step(OpeningRule::Taraguchi10, Variant::Renju), 11);
}

TEST(OpeningStep, IsNotFoundIfTheRuleHasNoSuch) {
    const Position empty(default_rules(Variant::Standard));
    EXPECT_EQ(find_opening_state(OpeningRule::Swap2, empty, Side::O, {.stone = Side::X}), std::nullopt);
    EXPECT_EQ(find_opening_state(OpeningRule::None, empty, Side::X, {.stone = Side::X}), std::nullopt);
}

}  // namespace
}  // namespace inarow::match
