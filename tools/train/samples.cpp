#include "tools/train/samples.hpp"

#include "tools/train/self_play.hpp"

namespace inarow::train {

std::vector<Sample> samples_of(const AnnotatedGame& game) {
    const std::vector<double> points = expected_points(game);
    std::vector<Sample> samples;
    BySide<Sample::Rows> stones;
    replay(game, [&](const search::Board& board, std::size_t ply) {
        const AnnotatedMove& move = game.moves[ply];
        if (teaches_evaluation(move)) {
            Sample& sample = samples.emplace_back(Sample{.variant = game.variant,
                                                         .turn = board.turn(),
                                                         .initiative = static_cast<std::uint16_t>(board.initiative()),
                                                         .their_move = static_cast<std::int16_t>(board.their_move()),
                                                         .our_move = static_cast<std::int16_t>(board.our_move()),
                                                         .stones = stones,
                                                         .points = static_cast<float>(points[ply])});
            for (const search::Square square : search::candidates(board, search::danger_of(board))) {
                const Cell cell = search::cell_of(square);
                sample.candidates[cell.row] |= 1U << cell.col;
                if (teaches_policy(move) && cell == move.best) sample.best_move = static_cast<std::int16_t>(square);
            }
        }
        stones[board.turn()][move.played.row] |= 1U << move.played.col;
    });
    return samples;
}

}  // namespace inarow::train
