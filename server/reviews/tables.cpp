#include "server/reviews/tables.hpp"

#include <fmt/format.h>

#include "server/games/repository.hpp"
#include "server/platform/db/checker.hpp"
#include "server/platform/db/failures.hpp"

namespace inarow::reviews {
namespace {

std::optional<std::int64_t> progress_of(const Review& review) {
    return review.is_done() ? std::nullopt : std::optional<std::int64_t>(std::ssize(review.findings));
}

void check_reviews(Checker& checker) {
    checker.rows(
        "reviews", "id, reviewed, record",
        [](const SqlRow& row) {
            const Review review = decode_review(row[2].bytes, row[0].as<ReviewId>());
            Checker::require(row[1].integer == progress_of(review), "its progress differs from its record");
        },
        [](const SqlRow& row) { return to_text(row[0].as<ReviewId>()); });
}

}  // namespace

Tables tables() {
    return {.common = R"sql(
                -- Only an unfinished review has `reviewed`, and only a finished one of bare moves has `finished_us`.
                CREATE TABLE reviews (id {key}, reviewed bigint, finished_us bigint, record bytea NOT NULL);
                CREATE INDEX reviews_unfinished ON reviews (reviewed) WHERE reviewed IS NOT NULL;
                CREATE INDEX reviews_by_age ON reviews (finished_us) WHERE finished_us IS NOT NULL;
            )sql",
            .sqlite_only = R"sql(
                CREATE TRIGGER review_follows_game AFTER DELETE ON games
                    BEGIN DELETE FROM reviews WHERE id = OLD.id; END;
            )sql",
            .postgres_only = R"sql(
                CREATE FUNCTION delete_review() RETURNS trigger LANGUAGE plpgsql
                    AS 'BEGIN DELETE FROM reviews WHERE id = OLD.id; RETURN NULL; END';
                CREATE TRIGGER review_follows_game AFTER DELETE ON games FOR EACH ROW EXECUTE FUNCTION delete_review();
            )sql",
            .imported = {"reviews"},
            .check = check_reviews};
}

std::optional<Review> read_review(Sql& sql, ReviewId id) {
    try {
        const SqlRows rows = sql.run("SELECT record FROM reviews WHERE id = $1", {id});
        if (!rows.empty()) return decode_review(rows[0][0].bytes, id);
    } catch (const StoreFailure& failure) {
        if (!is_damage(failure)) throw;
        report_failure(fmt::format("review {} is made anew when it is asked for", to_text(id)), failure);
    }
    return std::nullopt;
}

std::map<ReviewId, std::size_t> unfinished_reviews(Sql& sql) {
    std::map<ReviewId, std::size_t> reviewed;
    for (const SqlRow& row : sql.run("SELECT id, reviewed FROM reviews WHERE reviewed IS NOT NULL")) {
        reviewed[row[0].as<ReviewId>()] = row[1].as<std::size_t>();
    }
    return reviewed;
}

bool has_sound_review(Transaction& transaction, ReviewId id) {
    const SqlRows rows = transaction.run("SELECT record FROM reviews WHERE id = $1", {id});
    if (rows.empty()) return false;
    try {
        decode_review(rows[0][0].bytes, id);
        return true;
    } catch (const Damaged&) {
        return false;
    }
}

void add_review(Transaction& transaction, ReviewId id, std::string_view record) {
    delete_review(transaction, id);
    transaction.run("INSERT INTO reviews (id, reviewed, record) VALUES ($1, 0, $2)", {id, Blob{record}});
}

bool extend_review(Transaction& transaction, ReviewId id, const Review& review, std::string_view record) {
    std::optional<std::int64_t> finished;
    if (review.is_done() && !game_of(id)) finished = transaction.next_moment();
    const SqlRows changed = transaction.run(
        "UPDATE reviews SET reviewed = $2, finished_us = $3, record = $4 WHERE id = $1 AND reviewed < $5 RETURNING id",
        {id, progress_of(review), finished, Blob{record}, review.findings.size()});
    return !changed.empty();
}

void delete_review(Transaction& transaction, ReviewId id) {
    transaction.run("DELETE FROM reviews WHERE id = $1", {id});
}

void evict_bare_reviews(Transaction& transaction, std::size_t kept) {
    transaction.lock({games::archive_lock()});
    transaction.run(
        "DELETE FROM reviews WHERE id IN (SELECT id FROM reviews WHERE finished_us IS NOT NULL"
        " ORDER BY finished_us DESC LIMIT 10 OFFSET $1)",
        {kept});
}

}  // namespace inarow::reviews
