#include "server/reviews/reviews.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/games/listings.hpp"
#include "server/reviews/record_route.hpp"
#include "server/reviews/tables.hpp"

namespace inarow::reviews {
namespace {

constexpr std::size_t longest_queue = 200;
constexpr std::ptrdiff_t queued_for_a_player = 4;
constexpr std::ptrdiff_t queued_for_an_address = 40;
constexpr Millis usual_review_time = std::chrono::seconds(10);

constexpr std::string_view before_game_id = "/games/";
constexpr std::string_view after_game_id = "/review";

message::Error no_such_game() {
    return {ErrorCode::NoSuchGame, "There is no game with that id."};
}

/// Gives a review with no findings yet.
std::variant<Review, message::Error> begin_review(Sql& sql, GameId id) {
    const SqlRows rows = sql.run("SELECT finished_us FROM games WHERE id = $1", {id});
    if (rows.empty()) return no_such_game();
    if (rows[0][0].is_null) return message::Error{ErrorCode::GameNotOver, "A game is reviewed only when it is over."};
    const auto game = games::Listings::read_finished_game(sql, id);
    if (!game) return message::Error{ErrorCode::Unavailable, "That game cannot be read."};
    return Review{game->rules, game->moves, game->opening_rule};
}

}  // namespace

/// What the store has of a review.
struct Reviews::Found {
    ReviewId id{};
    std::optional<message::Error> error;
    message::Review view;
    std::string new_record;  ///< What to store, unless there is a sound one.
};

Reviews::Reviews(const Limits& limits, const EventLoops& loops, Router& router, HttpRouter& routes, Store& store,
                 Reader& reader, Metrics& metrics, games::BotPool& pool)
    : store_(store),
      reader_(reader),
      limits_askers_(limits.requests_per_second > 0),
      // A player may have twenty usual games reviewed and then two a minute; an address, a hundred and then five.
      moves_reviewed_(limits, {.per_second = 2, .burst = 1200}, {.per_second = 5, .burst = 6000}),
      moves_read_(limits, {.per_second = 2000, .burst = 20'000}, {.per_second = 5000, .burst = 50'000}),
      reviewer_(*loops.front(), store, reader, metrics, pool),
      followers_(*loops.front(), router, reader),
      analyses_(limits, router, reader, pool),
      record_readers_(/*threads=*/1, /*longest_queue=*/256) {
    router.on<request::Review>(std::bind_front(&Reviews::review, this), {.leaves_trace = false});
    constexpr double cost_of_a_review = 4;
    routes.get({fmt::format("{}*{}", before_game_id, after_game_id), std::bind_front(&Reviews::get_review, this),
                cost_of_a_review});
    add_record_route(routes, record_readers_);
    metrics.counter("inarow_reviews_total", "Reviews that this server has put in the queue.",
                    [this] { return reviews_queued_.load(); });
}

Reviews::Found Reviews::find(Sql& sql, ReviewId id, const std::optional<PlayedMoves>& played) {
    Found found{.id = id};
    std::optional<Review> review = read_review(sql, id);
    if (review && played && (review->rules != played->rules || review->moves != played->moves)) {
        return {.error = message::Error{ErrorCode::Unavailable, "Other moves have the same hash as these."}};
    }
    if (!review) {
        auto begun =
            played ? Review{played->rules, played->moves} : begin_review(sql, GameId{static_cast<std::uint64_t>(id)});
        if (auto* error = std::get_if<message::Error>(&begun)) return {.error = std::move(*error)};
        review = std::get<Review>(std::move(begun));
        found.new_record = encode_review(*review, id);
    }
    found.view = review_view(id, *review);
    return found;
}

Async<Reply> Reviews::review(Connection& connection, request::Review request) {
    EventLoop& loop = connection.loop();
    if (request.game) connection.check_guesses();
    const Asker asker = co_await admit_asker(connection, reader_);
    const ReviewId id = request.game ? id_of(*request.game) : id_of(request.played.value_or(PlayedMoves{}));
    moves_read_.require(asker, loop.now(), "reviews");
    std::string text;
    const Found found = co_await reader_.read(loop, [&](Sql& sql) {
        Found stored = find(sql, id, request.played);
        // A long review takes too long to encode on a network thread.
        text = encode_message(stored.view);
        return stored;
    });
    if (found.error) co_return *found.error;
    moves_read_.charge(asker, loop.now(), found.view.plies.count);

    if (!found.view.done) Followers::require_room(connection, id);
    if (!found.view.done && !found.new_record.empty()) {
        moves_reviewed_.require(asker, loop.now(), "reviews");
        const std::optional<message::Error> refusal = co_await store_.transact(
            loop, [&](Transaction& transaction) { return enqueue(transaction, asker, found); }, Priority::Low);
        if (refusal) co_return *refusal;
        moves_reviewed_.charge(asker, loop.now(), found.view.plies.count);
    }
    followers_.follow(connection, id, found.view);
    co_return Reply(std::move(text), std::nullopt);
}

/// A transaction has only one job of low priority, so `askers_` is up to date in each.
std::optional<message::Error> Reviews::enqueue(Transaction& transaction, const Asker& asker, const Found& found) {
    transaction.lock({games::archive_lock()});
    const auto game = game_of(found.id);
    if (game && transaction.run("SELECT 1 FROM games WHERE id = $1", {*game}).empty()) return no_such_game();
    if (has_sound_review(transaction, found.id)) return std::nullopt;

    const auto queued = unfinished_reviews(transaction.sql());
    std::erase_if(askers_, [&](const auto& entry) { return !queued.contains(entry.first); });
    const auto players =
        std::ranges::count(askers_, asker.player, [](const auto& entry) { return entry.second.player; });
    const auto neighbours =
        std::ranges::count(askers_, asker.address, [](const auto& entry) { return entry.second.address; });
    const auto too_many = [](std::string_view who, auto most) {
        return rate_limited(fmt::format("{} may have {} reviews waiting; try again shortly.", who, most),
                            usual_review_time);
    };
    if (limits_askers_ && players >= queued_for_a_player) return too_many("A player", queued_for_a_player);
    if (limits_askers_ && neighbours >= queued_for_an_address) return too_many("An address", queued_for_an_address);
    if (queued.size() >= longest_queue) return too_many("The server", longest_queue);

    add_review(transaction, found.id, found.new_record);
    // So somebody from elsewhere does not wait behind all that one address or player has asked for.
    reviewer_.request(transaction, found.id, usual_review_time * (players + neighbours));
    transaction.after_commit([this, id = found.id, asker] {
        askers_[id] = asker;
        ++reviews_queued_;
    });
    return std::nullopt;
}

Async<HttpResponse> Reviews::get_review(const HttpRequest& request) {
    std::string_view name = request.path;
    name.remove_prefix(before_game_id.size());
    name.remove_suffix(after_game_id.size());
    const auto game = parse_game_id(fold_typed(name));
    if (!game) co_return json_response(no_such_game());
    co_return co_await reader_.read(*request.loop, [&](Sql& sql) {
        const Found found = find(sql, id_of(*game), std::nullopt);
        return found.error ? json_response(*found.error) : json_response(found.view);
    });
}

}  // namespace inarow::reviews
