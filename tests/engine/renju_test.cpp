#include "engine/renju.hpp"

#include <map>

#include "tests/engine/costly_renju.hpp"
#include "tests/engine/helpers.hpp"
#include "tests/engine/naive.hpp"

namespace inarow::test {
namespace {

std::optional<Foul> foul_at(const char* name, const std::string& xs, const std::string& os = "") {
    return with_stones(Variant::Renju, xs, os).foul(cell(name));
}

TEST(Renju, NamesEachFoul) {
    EXPECT_EQ(foul_at("h8", "f8 g8 h6 h7"), Foul::DoubleThree);
    EXPECT_EQ(foul_at("h8", "e8 f8 g8 h5 h6 h7"), Foul::DoubleFour);
    EXPECT_EQ(foul_at("h8", "e8 f8 g8 i8 j8"), Foul::Overline);
    EXPECT_EQ(foul_at("h8", "e8 f8 g8 h6 h7"), std::nullopt) << "a four and a three";
    EXPECT_EQ(foul_at("h8", "f8 g8 h6 h7", "e8"), std::nullopt) << "one three is blocked";
}

TEST(Renju, TwoFoursCanShareALine) {
    EXPECT_EQ(foul_at("e8", "b8 d8 f8 h8"), Foul::DoubleFour);
    EXPECT_EQ(foul_at("e8", "b8 c8 f8 h8 i8"), Foul::DoubleFour);
    EXPECT_EQ(foul_at("e8", "a8 b8 c8 g8 h8 i8"), Foul::DoubleFour);
    EXPECT_EQ(foul_at("e8", "b8 c8 d8"), std::nullopt) << "a straight four is one four";
}

TEST(Renju, AFiveOutranksAnOverline) {
    Position position = with_stones(Variant::Renju, "e8 f8 g8 i8 j8 h4 h5 h6 h7", "");
    ASSERT_EQ(position.legality(cell("h8")), Legality::Legal);
    position.play(cell("h8"));
    EXPECT_EQ(position.outcome(), (Outcome{Side::X, parse_cells("h4 h5 h6 h7 h8")}));
}

TEST(Renju, AThreeWhoseFourthStoneIsForbiddenIsNoThree) {
    // With d8 taken, row 8 can become a straight four only at i8. There it would be a second four.
    EXPECT_EQ(foul_at("h8", "f8 g8 h10 h9", "d8"), Foul::DoubleThree);
    EXPECT_EQ(foul_at("h8", "f8 g8 h10 h9 i4 i5 i6", "d8"), std::nullopt);
}

TEST(Renju, BindsOnlyX) {
    EXPECT_TRUE(with_stones(Variant::Renju, "f8 g8 h6 h7", "f3 g3 h1 h2", Side::O).forbidden_cells().empty());
}

TEST(Renju, IsDrawnWhenOnlyForbiddenCellsAreLeft) {
    Prng prng(1);
    for (int game = 0; game < 3000; ++game) {
        Position position({Variant::Renju, 5, 7, 5});
        while (!position.outcome()) position.play(random_move(position, prng.next()));
        const auto free = position.cells().find('.');
        if (position.outcome()->winner || free == std::string::npos) continue;
        EXPECT_EQ(position.turn(), Side::X);
        EXPECT_TRUE(NaiveBoard(position).foul({static_cast<int>(free / 7), static_cast<int>(free % 7)}));
        return;
    }
    FAIL() << "no such game came up";
}

/// X's stones crowd into the top left, where few of o's disturb them.
Position crowded_position(int side, int stones, Prng& prng) {
    Position position({Variant::Renju, 20, 20, 5});
    const int margin = prng.below(3);
    for (int tries = 0; tries < 400 && (position.ply().count < 2 * stones || position.turn() == Side::O); ++tries) {
        const bool inside = position.turn() == Side::X || prng.below(8) == 0;
        const Cell next = inside ? Cell{margin + prng.below(side), margin + prng.below(side)}
                                 : Cell{14 + prng.below(6), prng.below(20)};
        if (position.legality(next) != Legality::Legal) continue;
        position.play(next);
        if (position.outcome()) position.undo();
    }
    if (position.turn() == Side::O) position.undo();
    return position;
}

TEST(Renju, AgreesWithTheWrittenRule) {
    std::map<std::optional<Foul>, int> seen;
    check_property(150, [&] {
        Prng prng(*rc::gen::arbitrary<std::uint64_t>());
        const int side = any_between(6, 9);
        const Position position = crowded_position(side, any_between(8, side * side / 2), prng);
        NaiveBoard naive(position);
        for (int row = 0; row < side + 3; ++row) {
            for (int col = 0; col < side + 3; ++col) {
                if (position.at({row, col})) continue;
                const auto expected = naive.foul({row, col});
                RC_ASSERT(position.foul({row, col}) == expected);
                ++seen[expected];
            }
        }
    });
    for (const Foul foul : {Foul::Overline, Foul::DoubleFour, Foul::DoubleThree}) EXPECT_GT(seen[foul], 50);
}

TEST(Renju, AgreesWithTheWrittenRuleWhereItRecursesDeeply) {
    // The written rule is too slow for a whole costly board, so this keeps a part of one and changes a few cells.
    const std::array boards{position_after(largest_renju, costly_renju_game(RenjuWork::AllCells)),
                            position_after(largest_renju, costly_renju_game(RenjuWork::OneCell))};
    std::int64_t nodes_apart = 0;
    std::int64_t nodes_together = 0;
    check_property(40, [&] {
        constexpr int side = 12;
        const Grid whole = boards[any_between(0, 1)].grid();
        const Cell corner{any_between(0, max_board_side - side), any_between(0, max_board_side - side)};
        std::string cells;
        for (int i = 0; i < side * side; ++i) cells += whole[{corner.row + i / side, corner.col + i % side}];
        for (int i = any_between(0, 3); i > 0; --i) cells[any_between(0, side * side - 1)] = ".xo"[any_between(0, 2)];
        const Position position({Variant::Renju, side, side, 5}, cells, Side::X);
        NaiveBoard naive(position);
        FoulFinder together(position.grid());
        for (int i = 0; i < side * side; ++i) {
            const Cell at{i / side, i % side};
            if (position.at(at)) continue;
            const auto expected = naive.foul(at);
            FoulFinder apart(position.grid());
            RC_ASSERT(apart.foul(at) == expected);
            RC_ASSERT(together.foul(at) == expected);
            nodes_apart += apart.nodes();
        }
        nodes_together += together.nodes();
    });
    EXPECT_LT(nodes_together, nodes_apart) << "no proof was reused";
}

TEST(Renju, ReusedProofsChangeNoVerdictOnTheCostliestBoards) {
    for (const RenjuWork work : {RenjuWork::AllCells, RenjuWork::OneCell, RenjuWork::Replay}) {
        const Position position = position_after(largest_renju, costly_renju_game(work));
        for (const Cell at : position.forbidden_cells()) EXPECT_EQ(position.legality(at), Legality::Forbidden);
        for (const Cell at : position.legal_cells()) EXPECT_EQ(position.legality(at), Legality::Legal);
    }
}

TEST(Renju, TheCostliestGamesTakeFewNodes) {
    const auto nodes = [](RenjuWork work) { return renju_nodes(costly_renju_game(work), work); };
    for (const auto& [work, most] :
         {std::pair{RenjuWork::AllCells, 4000}, {RenjuWork::OneCell, 400}, {RenjuWork::Replay, 10000}}) {
        EXPECT_GT(nodes(work), most / 2);
        EXPECT_LT(nodes(work), most);
    }
}

TEST(Renju, TheCostlyReferencePositionTakesFewNodes) {
    const auto positions = costly_renju_positions();
    if (positions.empty()) GTEST_SKIP() << "no shared data";
    EXPECT_EQ(positions.front().forbidden_cells().size(), 91U);
    EXPECT_LT(renju_nodes(positions.front().moves(), RenjuWork::AllCells), 2000);
}

TEST(Renju, AgreesWithTheReferencePositions) {
    const auto cases = foul_cases();
    if (cases.empty()) GTEST_SKIP() << "no shared data";
    for (const auto& [position, expected] : cases) {
        std::vector<std::pair<Cell, Foul>> found;
        for (const Cell forbidden : position.forbidden_cells())
            found.emplace_back(forbidden, *position.foul(forbidden));
        EXPECT_EQ(found, expected) << testing::PrintToString(position.moves());
    }
}

}  // namespace
}  // namespace inarow::test
