// A review as it is stored: the moves, and what has been found about the first so many.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/analyser.hpp"
#include "protocol/reviews.hpp"
#include "server/games/stored_terms.hpp"

namespace inarow::reviews {

/// That of a game's review is the game's id. That of bare moves is a hash of them, and is higher than any game's.
enum class ReviewId : std::uint64_t {};
inline constexpr ReviewId first_id_of_bare_moves{std::uint64_t{1} << 62};

ReviewId id_of(GameId game);
ReviewId id_of(const PlayedMoves& played);
std::optional<GameId> game_of(ReviewId id);
std::string to_text(ReviewId id);

struct Finding {
    int win_thousandths = 0;
    std::string line;  ///< A byte for each cell's row and one for its column, since lines are most of a review.
    std::optional<MoveVerdict> verdict;
    std::optional<int> forced_in;

    bool operator==(const Finding&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Finding::win_thousandths}, Tag{2, &Finding::line}, Tag{3, &Finding::verdict},
                          Tag{4, &Finding::forced_in});
    }
};

struct Review {
    Rules rules;
    std::vector<Cell> moves;
    OpeningRule opening_rule = OpeningRule::None;
    std::vector<Finding> findings;

    [[nodiscard]] bool is_done() const { return findings.size() == moves.size(); }
    bool operator==(const Review&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Review::rules}, Tag{2, &Review::moves}, Tag{3, &Review::opening_rule},
                          Tag{4, &Review::findings});
    }
};

/// Adds what was found about the next move.
void add_finding(Review& review, const analysis::ReviewedMove& move);

message::Review review_view(ReviewId id, const Review& review);

std::string encode_review(const Review& review, ReviewId id);
/// Throws Damaged.
Review decode_review(std::string_view bytes, ReviewId id);

}  // namespace inarow::reviews
