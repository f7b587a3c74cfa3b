#include "engine/bot.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/heuristics.hpp"
#include "engine/openings/strategy.hpp"
#include "engine/prng.hpp"
#include "engine/search/search.hpp"

namespace inarow {
namespace {

/// Another size would change the game that a seed gives.
constexpr std::size_t scratch_table_bytes = 43'690 * search::TranspositionTable::slot_bytes;

search::Limits limits_of(Level level, Prng& prng) {
    if (level == Level::Easy) return {.plies = 0};
    if (level == Level::Medium) return {.plies = 2, .nodes = 5'000, .noise = 900};
    if (level == Level::Max) return {.noise = 6};
    // Like a person, hard plays some moves without much thought. Otherwise even max could seldom beat it on a small
    // board.
    if (prng.below(3) == 0) return {.plies = 2, .nodes = 5'000, .noise = 300};
    return {.nodes = 150'000, .noise = 200};
}

/// People play the lower levels for the strength that they have, so only max gets the network.
search::Model model_of(Level level, const Rules& rules) {
    return level == Level::Max ? search::Model::strongest(rules) : search::Model::linear();
}

/// With a large k, both sides can be too far from a line for the search to tell moves apart.
bool is_far_from_any_line(const search::Board& board) {
    if (board.rules().k <= 5) return false;
    for (search::Square square = 0; square < search::square_count; ++square) {
        for (const Side side : both_sides) {
            for (int direction = 0; direction < 4; ++direction) {
                if (search::line_of(board.shape(side, square), direction) >= search::Line::OpenTwo) return false;
            }
        }
    }
    return true;
}

}  // namespace

struct Bot::Memory {
    search::Board board;
    std::vector<search::Board> helpers;
    /// This is emptied for each move, so that the levels below max depend on the seed alone and not on earlier
    /// searches.
    std::optional<search::TranspositionTable> scratch_table;
    std::optional<search::TranspositionTable> persistent_table;

    search::TranspositionTable& table_for(Level level, std::size_t bytes) {
        if (level == Level::Max) return persistent_table ? *persistent_table : persistent_table.emplace(bytes);
        if (!scratch_table) return scratch_table.emplace(std::min(bytes, scratch_table_bytes));
        scratch_table->clear();
        return *scratch_table;
    }
};

Bot::Bot(std::size_t table_bytes, std::size_t threads) : table_bytes_(table_bytes), threads_(threads) {}
Bot::~Bot() = default;

Bot::Memory& Bot::memory() {
    if (!memory_) memory_ = std::make_unique<Memory>();
    return *memory_;
}

Cell Bot::choose(const Position& position, Level level, std::uint64_t seed, const TimeUsed& time_used, Pace pace) {
    if (level == Level::Random) return random_move(position, seed);
    search::Board& board = memory().board;
    board.set(position, model_of(level, position.rules()));

    Prng prng(seed, position.ply().count);
    if (level == Level::Easy) return beginner_move(position, board, prng);
    if (board.is_empty() && board.free_count() > search::solvable_cells) {
        return first_move(position.rules(), prng);
    }
    if (is_far_from_any_line(board)) return line_building_move(position, prng);

    search::Limits limits = limits_of(level, prng);
    limits.seed = prng.next();
    limits.time_used = time_used;
    limits.saves_time = pace == Pace::Saving && time_used;
    memory().helpers.resize(level == Level::Max && threads_ > 1 ? threads_ - 1 : 0);
    return search::find_move(position, board, memory().table_for(level, table_bytes_), limits, memory().helpers).move;
}

OpeningAction Bot::act(const Position& position, const OpeningState& opening, Level level, std::uint64_t seed,
                       const TimeUsed& time_used) {
    if (opening.is_over()) return choose(position, level, seed, time_used);
    if (level == Level::Random) return random_action(position, opening, seed);
    Prng prng(seed, position.ply().count);
    search::Limits limits = limits_of(level, prng);
    limits.seed = prng.next();
    limits.time_used = time_used;
    return openings::search_action(position, opening, model_of(level, position.rules()), memory().board,
                                   memory().table_for(level, table_bytes_), limits);
}

}  // namespace inarow
