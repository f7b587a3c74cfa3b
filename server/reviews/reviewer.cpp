#include "server/reviews/reviewer.hpp"

#include <algorithm>
#include <utility>

#include "server/games/repository.hpp"
#include "server/reviews/tables.hpp"

namespace inarow::reviews {
namespace {

constexpr std::size_t bare_reviews_kept = 1000;
/// A very long game takes several turns, so that it keeps nobody waiting for longer than a usual one does.
constexpr std::size_t moves_in_a_turn = 64;

}  // namespace

Reviewer::Reviewer(EventLoop& loop, Store& store, Reader& reader, Metrics& metrics, games::BotPool& pool)
    : store_(store),
      reader_(reader),
      pool_(pool),
      queue_("review", static_cast<int>(pool.most_threads()), loop, store, metrics,
             std::bind_front(&Reviewer::take_turn, this)) {}

void Reviewer::request(Transaction& transaction, ReviewId id, Millis handicap) {
    // Each is due in the past, so that a handicap only orders them and leaves no thread idle.
    constexpr Millis head_start = std::chrono::minutes(2);
    queue_.request(transaction, static_cast<jobs::Subject>(id),
                   transaction.now() - std::max(head_start - handicap, Millis{0}));
}

Async<std::monostate> Reviewer::take_turn(EventLoop& loop, jobs::Subject subject) {
    const auto id = static_cast<ReviewId>(subject);
    std::optional<Review> found = co_await reader_.read(loop, [&](Sql& sql) { return read_review(sql, id); });
    if (!found) {
        tidy_up([id](Transaction& transaction) {
            transaction.lock({games::archive_lock()});
            if (!has_sound_review(transaction, id)) delete_review(transaction, id);
        });
        co_return {};
    }

    if (idle_analysers_.empty()) idle_analysers_.push_back(std::make_unique<analysis::Analyser>());
    std::unique_ptr<analysis::Analyser> analyser = std::move(idle_analysers_.back());
    idle_analysers_.pop_back();
    Review& review = *found;
    const std::size_t end_of_turn = review.findings.size() + moves_in_a_turn;
    for (bool goes_on = !review.is_done(); goes_on;) {
        const std::string record = co_await think(loop, *analyser, id, review);
        goes_on = co_await store_.transact(loop, [&](Transaction& transaction) {
            transaction.lock({games::archive_lock()});
            if (!extend_review(transaction, id, review, record) || review.is_done()) return false;
            if (review.findings.size() < end_of_turn) return true;
            request(transaction, id, Millis{0});
            return false;
        });
    }
    idle_analysers_.push_back(std::move(analyser));
    if (!game_of(id)) tidy_up([](Transaction& transaction) { evict_bare_reviews(transaction, bare_reviews_kept); });
    co_return {};
}

void Reviewer::tidy_up(Work work) {
    store_.submit({std::move(work), [](bool) {}});
}

Async<std::string> Reviewer::think(EventLoop& loop, analysis::Analyser& analyser, ReviewId id, Review& review) {
    std::string record;
    const auto work = [&](const std::function<bool()>& should_stop) {
        const Instant time_to_store = std::chrono::steady_clock::now() + Millis(250);
        Position position(review.rules);
        for (std::size_t ply = 0; ply < review.findings.size(); ++ply) position.play(review.moves[ply]);
        do {
            const Cell played = review.moves[review.findings.size()];
            const auto move = analyser.review(position, played, should_stop);
            if (!move) break;
            add_finding(review, *move);
            position.play(played);
        } while (!review.is_done() && std::chrono::steady_clock::now() < time_to_store);
        record = encode_review(review, id);
    };
    co_await Suspend([&](const Task& resume) {
        pool_.run_in_background([&loop, &work, resume](const std::function<bool()>& should_stop) {
            work(should_stop);
            loop.post(resume);
        });
    });
    co_return record;
}

}  // namespace inarow::reviews
