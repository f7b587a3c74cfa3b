#include "server/application.hpp"

#include "server/games/tables.hpp"
#include "server/migration/migration.hpp"
#include "server/page/page.hpp"
#include "server/platform/jobs/jobs.hpp"
#include "server/players/tables.hpp"
#include "server/ratings/ratings.hpp"
#include "server/ratings/routes.hpp"
#include "server/ratings/tables.hpp"
#include "server/reviews/tables.hpp"
#include "server/tournaments/tables.hpp"

namespace inarow {
namespace {

Async<HttpResponse> get_health(const Store& store, const HttpRequest&) {
    co_return store.is_up() ? text_response(200, "ok") : text_response(503, "The server cannot store games.");
}

Async<HttpResponse> get_metrics(const Metrics& metrics, const HttpRequest&) {
    co_return HttpResponse{200, "text/plain; version=0.0.4; charset=utf-8", metrics.prometheus_text()};
}

std::int64_t size_of_database(Sql& sql) {
    return sql
        .run(sql.dialect() == Dialect::Sqlite ? "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                                              : "SELECT pg_database_size(current_database())")[0][0]
        .as<std::int64_t>();
}

}  // namespace

const Schema& full_schema() {
    static const Schema schema{
        {RetentionClock::tables(), topics::tables(), jobs::tables(), players::tables(), games::tables(),
         lobby::wait_tables(), lobby::queue_tables(), lobby::invitation_tables(), ratings::tables(), reviews::tables(),
         tournaments::tables()},
        migration::migrate};
    return schema;
}

Application::Application(const ApplicationConfig& config, const Limits& limits, const EventLoops& loops,
                         std::unique_ptr<Database> database, const WallClock& wall_clock, const Task& on_expelled)
    : store_(std::move(database), loops, wall_clock),
      reader_([this] { return store_.connect_reader(); }),
      router_(loops, store_.here(), limits),
      passwords_(config.players.password_threads),
      players_(config.players, limits, router_, store_,
               std::max<Millis>(std::chrono::hours(1), 2 * config.games.time_limits.grace)),
      devices_(limits, router_, players_),
      accounts_(limits, router_, reader_, metrics_, passwords_, players_),
      games_(config.games, limits, loops, router_, routes_, store_, reader_, metrics_, players_),
      lobby_(config.lobby, limits, loops, router_, store_, metrics_, players_, games_.repository(), games_.sessions(),
             ratings::rating_of),
      reviews_(limits, loops, router_, routes_, store_, reader_, metrics_, games_.hosts().bots()),
      tournaments_(config.games, limits, loops, router_, routes_, store_, reader_, metrics_, players_, games_),
      admin_(config.admin, router_, routes_, store_, passwords_, players_, games_.hosts()) {
    ratings::rate_games(store_, players_, games_.repository());
    ratings::add_rating_routes(routes_, reader_);
    add_monitoring();
    page::add_page_routes(routes_);
    store_.on_expelled.add(on_expelled);
    store_.open();
}

Application::~Application() {
    stop();
    // The connections hold state that belongs to the features.
    router_.drop_connections();
}

void Application::add_monitoring() {
    metrics_.gauge("inarow_connections", "Open WebSockets.",
                   [this] { return static_cast<std::int64_t>(router_.open_connections()); });
    metrics_.counters("inarow_refusals_total", "Requests on WebSockets that got an error.", "code", router_.refusals());
    metrics_.gauge("inarow_store_bytes", "The size of the database.", [this] { return store_bytes_.load(); });
    store_.every(std::chrono::seconds(15), [this](Transaction& transaction) {
        store_bytes_ = size_of_database(transaction.sql());
        return false;
    });
    metrics_.gauge("inarow_store_up", "1 while games can be stored.", [this] { return store_.is_up() ? 1 : 0; });
    metrics_.counter("inarow_damaged_records_total", "Times that damage was met in the store.", damage_reported);
    metrics_.histogram("inarow_commit_seconds", "How long a transaction takes.", store_.commit_times());
    routes_.get({"/healthz", std::bind_front(get_health, std::cref(store_))});
    routes_.get({"/metrics", std::bind_front(get_metrics, std::cref(metrics_))});
}

void Application::start() {
    // A server that has run out of file descriptors must still be able to list games.
    if (!store_.is_shared()) reader_.connect();
    store_.start();
    reader_.start();
    passwords_.start();
    reviews_.start();
}

void Application::stop() {
    store_.stop();
    reader_.stop();
    passwords_.stop();
    reviews_.stop();
    // Its work refers to other features, which are destroyed before it.
    games_.hosts().bots().stop();
}

void Application::step(Instant now) {
    store_.step(now);
    reader_.step();
    passwords_.step();
}

}  // namespace inarow
