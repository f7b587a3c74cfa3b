#pragma once

#include <map>
#include <optional>

#include "server/platform/db/schema.hpp"
#include "server/platform/db/transaction.hpp"
#include "server/reviews/review.hpp"

namespace inarow::reviews {

Tables tables();

/// Only the reader's thread may call it, since it goes on past a damaged page. A damaged review is reported, and
/// counts as none.
std::optional<Review> read_review(Sql& sql, ReviewId id);

/// How many moves of each unfinished review have been reviewed.
std::map<ReviewId, std::size_t> unfinished_reviews(Sql& sql);

bool has_sound_review(Transaction& transaction, ReviewId id);
/// The record has no findings. It takes the place of any that has this id.
void add_review(Transaction& transaction, ReviewId id, std::string_view record);
/// `record` is the review, encoded. Gives false if it has been deleted, or has got as far already.
bool extend_review(Transaction& transaction, ReviewId id, const Review& review, std::string_view record);
void delete_review(Transaction& transaction, ReviewId id);

/// Deletes a few of the oldest finished reviews of bare moves, beyond those that are kept.
void evict_bare_reviews(Transaction& transaction, std::size_t kept);

}  // namespace inarow::reviews
