#include <map>
#include <set>

#include "engine/openings/symmetry.hpp"
#include "tests/engine/helpers.hpp"
#include "tests/engine/naive.hpp"
#include "tests/engine/opening_game.hpp"

namespace inarow::test {
namespace {

using Why = OpeningRefusal::Reason;

const std::string ten_fifths = "a1 b1 c1 d1 e1 f1 g1 h1 i1 j1";

/// Writes who must act (A opens), with their colour, then the number of allowed cells and the options.
std::string prompt_of(const OpeningGame& game) {
    std::string text = game.to_act() == SeatId::First ? "A" : "B";
    text += mark_of(game.opening.turn(game.position));
    if (const auto allowed = game.opening.allowed(game.position)) text += " " + std::to_string(allowed->size());
    for (const OpeningOption option : game.opening.options()) {
        text += std::array{" x", " o", " place_two", " propose"}[static_cast<std::size_t>(option)];
    }
    return game.opening.is_over() ? text + " over at " + std::to_string(game.opening.length().count) : text;
}

std::string refusal_of(const OpeningGame& game, const OpeningAction& action, Why reason) {
    const auto refusal = game.opening.check(game.position, action);
    if (!refusal) return "accepted";
    EXPECT_EQ(refusal->reason, reason) << refusal->message;
    return refusal->message;
}

TEST(Opening, WithNoRuleEachPersonKeepsTheirColour) {
    EXPECT_EQ(prompt_of(OpeningGame(OpeningRule::None)), "Ax over at 0");
    OpeningGame game(OpeningRule::None, "a1 b2 c3");
    EXPECT_EQ(prompt_of(game), "Bo over at 0");
    EXPECT_EQ(refusal_of(game, OpeningOption::X, Why::NotOffered), "Choosing a colour is not an option now.");
    game.position.undo();
    EXPECT_EQ(prompt_of(game), "Ax over at 0");
}

TEST(Opening, EveryPathThroughSwap2) {
    const std::map<std::string, std::string> prompts{
        {"", "Ax"},
        {"a1", "Ax"},
        {"a1 o15", "Ax"},
        {"a1 o15 h8", "Bo x o place_two"},
        {"a1 o15 h8 h9", "Ax over at 4"},
        {"a1 o15 h8 o", "Bo over at 3"},
        {"a1 o15 h8 o h9", "Ax over at 3"},
        {"a1 o15 h8 x", "Ao over at 3"},
        {"a1 o15 h8 x h9", "Bx over at 3"},
        {"a1 o15 h8 place_two", "Bo"},
        {"a1 o15 h8 place_two h9", "Bo"},
        {"a1 o15 h8 place_two h9 h10", "Ax x o"},
        {"a1 o15 h8 place_two h9 h10 h11", "Bx over at 6"},
        {"a1 o15 h8 place_two h9 h10 o", "Ao over at 5"},
        {"a1 o15 h8 place_two h9 h10 x", "Bo over at 5"},
    };
    for (const auto& [script, prompt] : prompts) {
        EXPECT_EQ(prompt_of(OpeningGame(OpeningRule::Swap2, script)), prompt) << script;
    }
    const OpeningGame game(OpeningRule::Swap2, "a1 o15 h8 place_two h9 h10 h11");
    EXPECT_EQ(game.position, position_after(game.position.rules(), parse_cells("a1 o15 h8 h9 h10 h11")));
}

/// Follows the written rule beside the state machine. At each swap a person just moves, keeps or swaps.
class TaraguchiWalk {
public:
    /// Returns the number of paths from here to the end of the opening, which has `stones` on the board.
    int count_paths(int stones) const {
        const Side next = stones % 2 == 0 ? Side::X : Side::O;
        const std::string options = stones == 4 ? " x o propose" : " x o";
        EXPECT_EQ(prompt_of(game_), holder(next) + allowed_after(stones) + options);
        int paths = stones == 4 ? propose() : 0;
        paths += TaraguchiWalk(*this).place(stones, 6);
        for (const Side taken : both_sides) {
            TaraguchiWalk chosen = *this;
            chosen.game_.apply(taken == Side::X ? OpeningOption::X : OpeningOption::O);
            chosen.swapped_ = swapped_ != (taken != next);
            EXPECT_EQ(prompt_of(chosen.game_),
                      chosen.holder(next) + allowed_after(stones) + (stones == 5 ? " over at 5" : ""));
            paths += chosen.place(stones, 5);
        }
        return paths;
    }

private:
    static std::string allowed_after(int stones) {
        return stones == 5 ? "" : " " + std::to_string((2 * stones + 1) * (2 * stones + 1) - stones);
    }

    [[nodiscard]] std::string holder(Side side) const {
        return std::string((side == Side::X) != swapped_ ? "A" : "B") + mark_of(side);
    }

    int place(int stones, int length_if_last) {
        game_.apply(parse_cells("h8 i9 j7 e11 l12 a15")[stones]);
        if (stones < 5) return count_paths(stones + 1);
        EXPECT_EQ(prompt_of(game_), holder(Side::X) + " over at " + std::to_string(length_if_last));
        return 1;
    }

    [[nodiscard]] int propose() const {
        OpeningGame game = game_;
        game.apply(parse_cells(ten_fifths));
        EXPECT_EQ(prompt_of(game), holder(Side::O) + " 10");
        EXPECT_EQ(game.opening.allowed(game.position), parse_cells(ten_fifths));
        game.apply(cell("c1"));
        EXPECT_EQ(game.position.at(cell("c1")), Side::X);
        EXPECT_EQ(prompt_of(game), holder(Side::O) + " over at 5");
        game.apply(cell("o15"));
        EXPECT_EQ(prompt_of(game), holder(Side::X) + " over at 5");
        return 1;
    }

    OpeningGame game_{OpeningRule::Taraguchi10, "h8"};
    bool swapped_ = false;
};

TEST(Opening, EveryPathThroughTaraguchi) {
    EXPECT_EQ(prompt_of(OpeningGame(OpeningRule::Taraguchi10)), "Ax 1");
    EXPECT_EQ(TaraguchiWalk().count_paths(1), 3 * 3 * 3 * (3 * 3 + 1));
}

TEST(Opening, AcceptsJustWhatItOffers) {
    std::set<const openings::Step*> seen;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        OpeningGame game(seed % 2 == 0 ? OpeningRule::Swap2 : OpeningRule::Taraguchi10);
        for (; !game.opening.is_over(); game.apply(random_action(game.position, game.opening, seed))) {
            if (!seen.insert(&game.opening.step()).second) continue;
            const auto allowed = game.opening.allowed(game.position).value_or(game.position.legal_cells());
            for (int i = 0; i < 17 * 17; ++i) {
                const Cell at{i / 17 - 1, i % 17 - 1};
                EXPECT_EQ(!game.opening.check(game.position, at), std::ranges::count(allowed, at) == 1);
            }
            const auto options = game.opening.options();
            for (const auto option : {OpeningOption::X, OpeningOption::O, OpeningOption::PlaceTwo}) {
                EXPECT_EQ(!game.opening.check(game.position, option), std::ranges::count(options, option) == 1);
            }
            const auto refusal = game.opening.check(game.position, OpeningOption::Propose).value();
            EXPECT_EQ(refusal.reason == Why::WrongCount, std::ranges::count(options, OpeningOption::Propose) == 1);
        }
    }
    EXPECT_EQ(seen.size(), 7U + 11U) << "the random bot reaches every step of both rules";
}

TEST(Opening, SaysWhereAStoneMustGo) {
    const auto refusal = [](const char* script, const char* at) {
        return refusal_of(OpeningGame(OpeningRule::Taraguchi10, script), cell(at), Why::OutsideAllowed);
    };
    EXPECT_EQ(refusal("", "h9"), "Stone 1 must be in the centre.");
    EXPECT_EQ(refusal("h8", "h10"), "Stone 2 must be in the central 3x3 square.");
    EXPECT_EQ(refusal("h8 g7 x", "e8"), "Stone 3 must be in the central 5x5 square.");
    EXPECT_EQ(refusal("h8 g7 f6", "l8"), "Stone 4 must be in the central 7x7 square.");
    EXPECT_EQ(refusal("h8 g7 f6 e5", "h3"), "Stone 5 must be in the central 9x9 square.");
    OpeningGame game(OpeningRule::Taraguchi10, "h8 i9 j7 e11");
    game.apply(parse_cells(ten_fifths));
    EXPECT_EQ(refusal_of(game, cell("h9"), Why::OutsideAllowed), "Stone 5 must be one of those proposed.");
}

TEST(Opening, SaysWhatIsWrongWithAProposal) {
    const OpeningGame game(OpeningRule::Taraguchi10, "h8 h9 h7 h10");
    const auto refusal = [&](const std::string& more, Why reason) {
        return refusal_of(game, parse_cells("a1 a2 a3 a4 a5 a6 a7 a8 a9 " + more), reason);
    };
    EXPECT_EQ(refusal("a10", {}), "accepted");
    EXPECT_EQ(refusal("", Why::WrongCount), "Propose exactly 10 cells, not 9.");
    EXPECT_EQ(refusal("a10 a11", Why::WrongCount), "Propose exactly 10 cells, not 11.");
    EXPECT_EQ(refusal("a3", Why::Repeated), "a3 is proposed twice.");
    EXPECT_EQ(refusal("h9", Why::IllegalCell), "h9 is taken.");
    EXPECT_EQ(refusal("p1", Why::IllegalCell), "A cell is off the board.");
    EXPECT_EQ(refusal("o3", Why::Symmetric), "a3 and o3 are symmetric: propose only one of them.");
    for (const char* script : {"h8 h9 h7", "h8 h9 h7 h10 x", "h8 h9 h7 h10 o", "h8 h9 h7 h10 h11"}) {
        EXPECT_EQ(refusal_of(OpeningGame(OpeningRule::Taraguchi10, script), parse_cells(ten_fifths), Why::NotOffered),
                  "Proposing is not an option now.");
    }
}

TEST(Symmetry, NeedNotBeTheBoards) {
    const auto relate = [](const char* stones, const char* from, const char* to) {
        return openings::Symmetries(OpeningGame(OpeningRule::Taraguchi10, stones).position)
            .relate(cell(from), cell(to));
    };
    EXPECT_TRUE(relate("h8 h9 i8 i9", "g5", "j5")) << "an axis between two columns";
    EXPECT_FALSE(relate("h8 h9 i8 i9", "g5", "i5")) << "the board's axis";
    EXPECT_FALSE(relate("h8 h9 i8 i9", "g8", "g9")) << "a reflection that exchanges the colours";
    EXPECT_TRUE(relate("h8 i9 j8 i7", "c3", "o13")) << "a half turn about i8";
    EXPECT_TRUE(relate("h8 h9 j10 i10", "g7", "k11")) << "a diagonal that misses the centre";
}

TEST(Symmetry, AgreesWithANaiveReadingForEveryFourStones) {
    // The second stone stands for the two kinds that there are: beside the first, or diagonal to it.
    std::map<std::size_t, int> positions_by_images;
    Prng prng(1);
    for (const char* start : {"h8 i8", "h8 g9"}) {
        const OpeningGame two(OpeningRule::Taraguchi10, start);
        const auto thirds = two.opening.allowed(two.position).value();
        for (const Cell third : thirds) {
            OpeningGame three = two;
            three.apply(third);
            const auto fourths = three.opening.allowed(three.position).value();
            for (const Cell fourth : fourths) {
                OpeningGame four = three;
                four.apply(fourth);
                const openings::Symmetries symmetries(four.position);
                const Cell from{5 + prng.below(5), 5 + prng.below(5)};
                std::set<Cell> images;
                for (int i = 0; i < 15 * 15; ++i) {
                    const Cell to{i / 15, i % 15};
                    if (symmetries.relate(from, to)) images.insert(to);
                }
                ASSERT_EQ(images, naive_images(four.position, from));
                ++positions_by_images[images.size()];
            }
        }
    }
    EXPECT_GT(positions_by_images[2], 50);
    EXPECT_GT(positions_by_images[4], 0);
}

}  // namespace
}  // namespace inarow::test
