#include "tools/train/self_play.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace inarow::train {
namespace {

/// The search meets many poor moves, so the evaluation has to learn what follows them too.
constexpr int percent_of_other_moves = 10;
/// People's openings are often far from even.
constexpr int percent_of_uneven_openings = 10;

Position scattered_stones(const Rules& rules, int stones, Prng& prng) {
    Position position(rules);
    const Cell centre{1 + prng.below(rules.rows - 2), 1 + prng.below(rules.cols - 2)};
    const int reach = 2 + prng.below(3);
    while (position.ply().count < stones) {
        const Cell cell{centre.row - reach + prng.below(2 * reach + 1), centre.col - reach + prng.below(2 * reach + 1)};
        if (position.legality(cell) == Legality::Legal) position.play(cell);
    }
    return position;
}

/// Picks a move of the kind that a search tries and rejects: the policy's choice after much noise.
Cell plausible_move(const search::Board& board, Cell fallback, Prng& prng) {
    const search::Squares moves = search::candidates(board, search::danger_of(board));
    const search::Policy policy = board.policy(moves);
    int best = INT_MIN;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const int noisy = policy[i] + prng.below(8 * search::policy_unit);
        if (noisy <= best || !board.may_play(board.turn(), moves[i])) continue;
        best = noisy;
        fallback = search::cell_of(moves[i]);
    }
    return fallback;
}

}  // namespace

search::Board& board_of(const Position& position, const search::Model& model) {
    // A board's cache of lines takes many games to fill, and serves one variant.
    thread_local std::map<Variant, search::Board> boards;
    search::Board& board = boards[position.rules().variant];
    board.set(position, model);
    return board;
}

void replay(const AnnotatedGame& game, const std::function<void(const search::Board&, std::size_t)>& visit) {
    Position position(default_rules(game.variant));
    search::Board* board = nullptr;
    for (std::size_t ply = 0; ply < game.moves.size() && !position.outcome(); ++ply) {
        if (ply % search::max_ply == 0) board = &board_of(position, search::Model::linear());
        visit(*board, ply);
        position.play(game.moves[ply].played);
        board->play(search::square_of(game.moves[ply].played));
    }
}

Position even_opening(const Rules& rules, Player& judge, std::int64_t nodes, Prng& prng) {
    for (;;) {
        Position position = scattered_stones(rules, 2 + prng.below(6), prng);
        if (std::abs(judge.board_at(position).evaluate()) > search::score_unit) continue;
        const search::Result result = judge.think(position, {.nodes = nodes, .seed = prng.next()});
        if (result.plies > 0 && std::abs(result.score) < search::score_unit * 3 / 4) return position;
    }
}

bool DrawWatch::is_drawn_after(const Position& position, const search::Result& result) {
    if (result.plies > 0) level_moves_ = std::abs(result.score) < search::score_unit / 8 ? level_moves_ + 1 : 0;
    return position.ply().count > std::ssize(position.cells()) / 4 && level_moves_ >= 8;
}

AnnotatedGame self_play(Variant variant, const search::Model& model, std::int64_t nodes, Prng prng) {
    const Rules rules = default_rules(variant);
    Player player(model, std::size_t{256} << 10);
    Position position = prng.below(100) < percent_of_uneven_openings ? scattered_stones(rules, 1 + prng.below(4), prng)
                                                                     : even_opening(rules, player, nodes / 2, prng);
    AnnotatedGame game{variant};
    for (const Cell cell : position.moves()) game.moves.push_back({cell});
    for (DrawWatch draw; !position.outcome(); position.play(game.moves.back().played)) {
        const search::Result result = player.think(position, {.nodes = nodes, .seed = prng.next()});
        AnnotatedMove& move = game.moves.emplace_back(result.move);
        if (result.plies == 0) continue;
        move.best = result.move;
        move.score = result.score;
        if (std::abs(result.score) >= search::win_in(8) || draw.is_drawn_after(position, result)) break;
        if (!search::is_decided(result.score) && prng.below(100) < percent_of_other_moves) {
            move.played = plausible_move(player.board_at(position), result.move, prng);
        }
    }
    return game;
}

}  // namespace inarow::train
