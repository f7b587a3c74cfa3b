#include <gtest/gtest.h>

#include "server/reviews/tables.hpp"
#include "tests/server/simulation.hpp"

namespace inarow::reviews::review_test {
namespace {

Review with_mistakes(std::size_t findings, OpeningRule rule = OpeningRule::None) {
    Review review{default_rules(Variant::Freestyle), {}, rule};
    for (int col = 0; col < 7; ++col) review.moves.push_back({0, col});
    while (review.findings.size() < findings) {
        add_finding(review, {.ply = {static_cast<int>(review.findings.size()) + 1},
                             .win = 0.12345,
                             .line = {{14, 0}, {0, 14}},
                             .verdict = analysis::Verdict::Mistake});
    }
    return review;
}

TEST(StoredReview, AnOpeningRulesStonesGetNoVerdict) {
    const message::Review view = review_view(ReviewId{1}, with_mistakes(6, OpeningRule::Swap2));
    ASSERT_EQ(view.moves.size(), 6U);
    EXPECT_FALSE(view.moves[4].verdict);
    const message::ReviewedMove sixth{Ply{6}, {0, 5}, 0.123, {14, 0}, {{14, 0}, {0, 14}}, MoveVerdict::Mistake};
    EXPECT_TRUE(view.moves[5] == sixth);
    EXPECT_TRUE(review_view(ReviewId{1}, with_mistakes(1)).moves.at(0).verdict);
}

/// After a failover two servers may be making one review.
TEST(StoredReview, OnlyGrowsAndStaysDeleted) {
    test::Simulation simulation;
    std::int64_t last_moment = 0;
    Transaction transaction(simulation.sql(), nullptr, last_moment, {});
    const ReviewId id{1};
    const auto extend = [&](std::size_t findings) {
        const Review review = with_mistakes(findings);
        return extend_review(transaction, id, review, encode_review(review, id));
    };
    add_review(transaction, id, encode_review(with_mistakes(0), id));
    EXPECT_TRUE(extend(3));
    EXPECT_FALSE(extend(2));
    EXPECT_EQ(unfinished_reviews(simulation.sql()).at(id), 3U);
    EXPECT_TRUE(extend(7));
    EXPECT_FALSE(extend(4));
    EXPECT_TRUE(read_review(simulation.sql(), id) == with_mistakes(7));
    EXPECT_TRUE(unfinished_reviews(simulation.sql()).empty());
    delete_review(transaction, id);
    EXPECT_FALSE(extend(7));
}

}  // namespace
}  // namespace inarow::reviews::review_test
