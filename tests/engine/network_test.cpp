#include <filesystem>
#include <memory>

#include "engine/network/kernels.hpp"
#include "engine/search/search.hpp"
#include "tests/engine/helpers.hpp"

namespace inarow::test {
namespace {

/// Returns the evaluation, and then the policy of each free cell in the order of the rows.
std::vector<int> judgement_of(const search::Board& board) {
    search::Squares moves;
    for (search::Square square = 0; square < search::square_count; ++square) {
        if (board.is_free(square)) moves.push_back(square);
    }
    const search::Policy policy = board.policy(moves);
    std::vector<int> judgement{board.evaluate()};
    judgement.insert(judgement.end(), policy.begin(), policy.begin() + static_cast<std::ptrdiff_t>(moves.size()));
    return judgement;
}

search::Board& board_with(const Position& position, const search::Model& model, std::size_t which = 0) {
    static const auto boards = std::make_unique<std::array<search::Board, 2>>();
    (*boards)[which].set(position, model);
    return (*boards)[which];
}

Rules any_five_in_a_row() {
    const auto variant = static_cast<Variant>(any_between(1, static_cast<int>(Variant::Caro)));
    return {variant, any_between(is_tournament(variant) ? 5 : 3, max_board_side), any_between(5, max_board_side), 5};
}

/// Plays and takes back moves, and asks only now and then, as a search does. Returns where it ends.
Position wander(Position position, search::Board& board, Prng& prng) {
    for (int i = 0; i < 60; ++i) {
        if (board.height() == 0 || prng.below(5) < 3) {
            position.play(random_move(position, prng.next()));
            board.play(search::square_of(position.moves().back()));
            if (!position.outcome()) continue;
        }
        board.undo();
        position.undo();
        if (prng.below(2) == 0) static_cast<void>(board.evaluate());
    }
    return position;
}

TEST(Evaluator, FollowsMovesToWhatAFreshBoardSays) {
    check_property(60, [] {
        const Rules rules = any_between(0, 3) == 0 ? any_rules(12) : any_five_in_a_row();
        const search::Model model = any_between(0, 3) == 0 ? search::Model::linear() : search::Model::strongest(rules);
        Prng prng(*rc::gen::arbitrary<std::uint64_t>());
        const Position start = random_position(rules, any_between(0, rules.rows * rules.cols / 3), prng);
        search::Board& board = board_with(start, model);
        const Position end = wander(start, board, prng);
        RC_ASSERT(judgement_of(board) == judgement_of(board_with(end, model, 1)));
    });
}

TEST(Network, GivesTheSameNumbersOnEveryInstructionSet) {
    const auto kernels = network::usable_kernels();
    if (kernels.size() < 2) GTEST_SKIP() << "this processor has only the plain path";
    check_property(40, [&] {
        const Rules rules = any_five_in_a_row();
        Prng prng(*rc::gen::arbitrary<std::uint64_t>());
        const Position start = random_position(rules, any_between(0, rules.rows * rules.cols / 2), prng);
        std::vector<std::vector<int>> judgements;
        for (const network::Kernels* each : kernels) {
            search::Model model = search::Model::strongest(rules);
            model.kernels = each;
            search::Board& board = board_with(start, model);
            Prng same = prng;
            wander(start, board, same);
            judgements.push_back(judgement_of(board));
        }
        RC_ASSERT(judgements.front() == judgements.back());
    });
}

TEST(Network, SeesNoDifferenceInAMirror) {
    for (const Variant variant : {Variant::Freestyle, Variant::Standard, Variant::Renju, Variant::Caro}) {
        Prng prng(1);
        const Position position = random_position(default_rules(variant), 30, prng);
        Position mirrored(position.rules());
        Position transposed(position.rules());
        for (const Cell move : position.moves()) {
            mirrored.play({move.row, 14 - move.col});
            transposed.play({move.col, move.row});
        }
        const search::Model model = search::Model::strongest(position.rules());
        const int score = board_with(position, model).evaluate();
        EXPECT_EQ(board_with(mirrored, model).evaluate(), score);
        EXPECT_EQ(board_with(transposed, model).evaluate(), score);
    }
}

TEST(Network, KnowsThatADoubleThreeIsNoThreatInRenju) {
    const auto score = [](Variant variant) {
        const Position position = with_stones(variant, "f8 g8 h6 h7", "g7 g6 i5 d8");
        return board_with(position, search::Model::strongest(position.rules())).evaluate();
    };
    EXPECT_GT(score(Variant::Standard), score(Variant::Renju));
}

TEST(Network, BeatsTheLinearModelAtEqualNodes) {
    int lead = 0;
    for (int game = 0; game < 16; ++game) {
        const Rules rules = default_rules(static_cast<Variant>(static_cast<int>(Variant::Freestyle) + game / 2 % 4));
        const Side side = both_sides[game % 2];
        Position position = position_after(rules, parse_cells(game < 8 ? "c3 e4 h4" : "m2 k5 h6 j7"));
        BySide<search::TranspositionTable> tables{search::TranspositionTable(1 << 18),
                                                  search::TranspositionTable(1 << 18)};
        while (!position.outcome() && position.ply().count < 80) {
            const auto model = position.turn() == side ? search::Model::strongest(rules) : search::Model::linear();
            search::Board& board = board_with(position, model);
            position.play(search::find_move(position, board, tables[position.turn()], {.nodes = 500}).move);
        }
        if (position.outcome()) lead += position.outcome()->winner == side ? 1 : -1;
    }
    EXPECT_GE(lead, 6);
}

TEST(Network, ItsFileHasTheSizeOfItsWeightsWhichIsUnder2MB) {
    EXPECT_EQ(std::filesystem::file_size("engine/network/weights.bin"), sizeof(network::Weights));
    EXPECT_LT(sizeof(network::Weights), 2'000'000U);
}

}  // namespace
}  // namespace inarow::test
