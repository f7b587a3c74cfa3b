#include "clients/load/game_checker.hpp"

#include <functional>
#include <vector>

#include <gtest/gtest.h>

namespace inarow::load {
namespace {

constexpr GameId tracked{1};

const message::Game nearly_won{.game = tracked,
                               .you = Side::X,
                               .moves = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
                               .board = {3, "xx.oo...."},
                               .turn = Side::X};
const message::Moved winning{.game = tracked,
                             .ply = {5},
                             .side = Side::X,
                             .at = {0, 2},
                             .you = Side::X,
                             .board = {3, "xxxoo...."},
                             .result = Result{Side::X, Reason::Line, {{0, 0}, {0, 1}, {0, 2}}}};

GameChecker before_the_win() {
    GameChecker checker({}, Side::X);
    EXPECT_EQ(checker.follow(nearly_won, true), std::nullopt);
    return checker;
}

TEST(GameChecker, AcceptsARightMoveOnce) {
    auto checker = before_the_win();
    EXPECT_EQ(checker.follow(winning), std::nullopt);
    EXPECT_FALSE(checker.in_play());
    EXPECT_TRUE(checker.follow(winning));
}

TEST(GameChecker, NoticesAnyWrongField) {
    const std::vector<std::function<void(message::Moved&)>> spoilers{
        [](auto& moved) { moved.game = GameId{2}; },
        [](auto& moved) { moved.ply = {6}; },
        [](auto& moved) { moved.side = Side::O; },
        [](auto& moved) { moved.at = {0, 0}; },
        [](auto& moved) { moved.you.reset(); },
        [](auto& moved) { moved.board.cells[8] = 'o'; },
        [](auto& moved) { moved.turn = Side::O; },
        [](auto& moved) { moved.result.reset(); },
        [](auto& moved) { moved.result->winner = Side::O; },
        [](auto& moved) { moved.result->line.pop_back(); },
    };
    for (const auto& spoil : spoilers) {
        auto moved = winning;
        spoil(moved);
        EXPECT_TRUE(before_the_win().follow(moved)) << "spoiler " << &spoil - spoilers.data();
    }
}

TEST(GameChecker, NoticesMovesLostOrNeverAnnounced) {
    auto shorter = nearly_won;
    shorter.moves.resize(2);
    shorter.board.cells = "x..o.....";
    EXPECT_EQ(before_the_win().follow(shorter, true), "a move that was announced has been lost");
    EXPECT_EQ(GameChecker({}, Side::X).follow(nearly_won, false), "a move was never announced");
}

}  // namespace
}  // namespace inarow::load
