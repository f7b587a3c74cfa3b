#include "server/games/hosts.hpp"

#include <algorithm>
#include <numeric>

#include "server/games/holders.hpp"
#include "server/platform/prefetch.hpp"

namespace inarow::games {

Hosts::Hosts(const EventLoops& loops, const Config& config, Router& router, Store& store, Repository& repository,
             Sessions& sessions, GameQuota& quota, Metrics& metrics)
    : router_(router),
      store_(store),
      sessions_(sessions),
      express_appender_(loops, store, Priority::Express, repository.logs(), std::bind_front(&Hosts::appended, this)),
      appender_(loops, store, Priority::Normal, repository.logs(), std::bind_front(&Hosts::appended, this)),
      bots_(config.bot_threads) {
    shards_.reserve(loops.size());
    for (EventLoop* loop : loops) {
        shards_.push_back({{*loop, config, store, repository, express_appender_, appender_, sessions, quota, bots_,
                            *this, move_times_.emplace_back(), endings_}});
    }
    add_metrics(metrics);
    receive_mail();
    store.on_outage_over.add([this] {
        for (Shard& shard : shards_) shard.tools.loop.post([this, &shard] { resume_all(shard); });
    });
    store.on_history_doubted.add([this](Transaction& transaction) {
        transaction.after_commit([this, games = games_played_here(transaction)] {
            for (const GameId game : games) post(game, &Host::revive);
        });
    });
    store.on_dead_server([this](Transaction& transaction, ServerId dead) {
        const Adoption adoption = adopt_from(transaction, dead);
        transaction.after_commit([this, games = adoption.games] {
            for (const GameId game : games) post(game, [this](Host& host) { host.recover({store_.is_shared()}); });
        });
        return !adoption.is_whole;
    });
}

void Hosts::add_metrics(Metrics& metrics) {
    std::vector<const Histogram*> move_times;
    move_times.reserve(move_times_.size());
    for (const Histogram& times : move_times_) move_times.push_back(&times);
    metrics.counter("inarow_moves_total", "Moves that this server has stored.", [move_times] {
        return std::transform_reduce(move_times.begin(), move_times.end(), std::int64_t{0}, std::plus(),
                                     std::mem_fn(&Histogram::total));
    });
    metrics.histogram("inarow_move_seconds", "From a move's arrival until it is stored and announced.", move_times);
    metrics.counters("inarow_games_ended_total", "Games whose end this server has stored.", "reason", endings_);
    const auto add_queue = [&](std::string_view kind, auto length) {
        metrics.gauge("inarow_bot_queue", "Searches that wait for a bots' thread, or run on one.",
                      [this, length] { return static_cast<std::int64_t>(std::invoke(length, bots_)); }, {"kind", kind});
    };
    add_queue("move", &BotPool::open_questions);
    add_queue("analysis", &BotPool::open_analyses);
}

void Hosts::receive_mail() {
    store_.on_mail<Begun>([this](Begun begun) {
        const GameId game = begun.game;
        post(game, [begun = std::move(begun)](Host& host) { host.begin(begun); });
    });
    store_.on_mail<PresenceChanged>([this](PresenceChanged changed) {
        const auto presence = std::make_shared<const players::Presence>(std::move(changed.presence));
        for (const GameId game : changed.games) {
            post(game, [presence, is_interrupted = std::ranges::count(changed.interrupted, game) > 0](Host& host) {
                host.change_presence(*presence);
                if (is_interrupted) host.recover({});
            });
        }
    });
    store_.on_mail<Letter>([this](const Letter& letter) {
        EventLoop& loop = loop_of(letter.game);
        loop.post([this, &loop, letter] {
            if (!if_present(letter.game, [&](Host& host) { host.relay(letter); })) {
                sessions_.deliver(loop, letter.to, delivery_of(letter));
            }
        });
    });
}

void Hosts::submit(EventLoop& from, GameId game, Order order) {
    if (&loop_of(game) != &from) {
        return loop_of(game).post(
            [this, game, order = std::move(order)]() mutable { submit(loop_of(game), game, std::move(order)); });
    }
    Host& host = host_of(game);
    prefetch(&host);
    host.submit(std::move(order));
    run(game, host);
}

Async<Message> Hosts::ask(EventLoop& from, GameId game, Command command) {
    // A game answers nobody while the outcome of its commit is unknown, which may be for as long as an outage lasts.
    constexpr std::chrono::seconds patience{10};
    struct Question {
        Message answer = store_unavailable();
        Task resume;
    };
    const auto question = std::make_shared<Question>();
    Order order{.command = std::move(command), .arrived = from.now()};
    order.answer = [&from, question](const Message& answer) {
        from.post([question, answer] {
            if (!question->resume) return;
            question->answer = answer;
            std::exchange(question->resume, {})();
        });
    };
    Timer timeout(from);
    timeout.start(from.now() + patience, [question] { std::exchange(question->resume, {})(); });
    co_await Suspend([&](const Task& resume) {
        question->resume = resume;
        submit(from, game, std::move(order));
    });
    timeout.cancel();
    co_return std::move(question->answer);
}

void Hosts::unwatch(GameId game, ConnectionId connection) {
    loop_of(game).post([this, game, connection] { if_present(game, [&](Host& host) { host.unwatch(connection); }); });
}

void Hosts::hear(Growth growth) {
    EventLoop& loop = loop_of(growth.game);
    loop.post([this, growth = std::move(growth)] { if_present(growth.game, [&](Host& host) { host.hear(growth); }); });
}

void Hosts::post(GameId game, std::function<void(Host&)> action) {
    loop_of(game).post([this, game, action = std::move(action)] {
        Host& host = host_of(game);
        action(host);
        run(game, host);
    });
}

const Host* Hosts::find(GameId game) const {
    const auto& hosts = shards_[shard_index(game)].hosts;
    const auto found = hosts.find(game);
    return found == hosts.end() ? nullptr : found->second.get();
}

Host& Hosts::host_of(GameId game) {
    Shard& shard = shards_[shard_index(game)];
    auto& host = shard.hosts[game];
    if (!host) host = std::make_unique<Host>(shard.tools, game);
    return *host;
}

void Hosts::run(GameId game, Host& host) {
    host.run();
    if (host.is_needed()) return;
    if (store_.is_shared()) store_.submit_until_done([game](Transaction& transaction) { release(transaction, game); });
    shards_[shard_index(game)].hosts.erase(game);
}

void Hosts::resume_all(Shard& shard) {
    std::vector<GameId> games;
    games.reserve(shard.hosts.size());
    for (const auto& entry : shard.hosts) games.push_back(entry.first);
    for (const GameId game : games) if_present(game, &Host::resume);
}

void Hosts::appended(EventLoop& loop, std::span<const Append> appends) {
    constexpr std::size_t games_that_stay_cached = 16;
    while (!appends.empty()) {
        const auto group = appends.first(std::min(games_that_stay_cached, appends.size()));
        appends = appends.subspan(group.size());
        prefetch_games(loop, group);
        for (const Append& append : group) if_present(append.game, [&](Host& host) { host.appended(append.status); });
    }
}

/// A game leaves the cache while it waits for its commit. Fetching several, one layer at a time, overlaps the misses.
void Hosts::prefetch_games(EventLoop& loop, std::span<const Append> appends) {
    boost::container::small_vector<const Host*, 16> hosts;
    for (const Append& append : appends) prefetch(hosts.emplace_back(find(append.game)));
    boost::container::small_vector<const Connection*, 32> connections;
    for (const Host* host : hosts) {
        const Context context = *host->context({});
        prefetch(std::as_bytes(std::span(context.game.position.cells())));
        for (const Seat seat : both_seats) {
            for (const Link& link : context.presence(seat).links) {
                if (link.server != context.here || &router_.loop_of(link.connection) != &loop) continue;
                if (const Connection* connection = router_.find(link.connection))
                    prefetch(connections.emplace_back(connection));
            }
        }
    }
    for (const Connection* connection : connections) connection->prefetch();
}

}  // namespace inarow::games
