#include "server/store/database.hpp"

#include <algorithm>

#include "server/store/cluster.hpp"

namespace inarow {

Database::Database(std::unique_ptr<Backend> backend, StoreOptions options)
    : backend_(std::move(backend)),
      sql_(backend_->sql()),
      cluster_(backend_->cluster()),
      options_(std::move(options)) {}

void Database::send(ServerId server, Mail mail) {
    if (server == backend_->here()) {
        notices_.emplace_back(std::move(mail));
    } else if (cluster_ != nullptr) {
        cluster_->send(server, mail);
    }
}

void Database::collect_mail() {
    if (cluster_ == nullptr) return;
    for (Mail& mail : cluster_->collect_mail()) notices_.emplace_back(std::move(mail));
}

void Database::inherit() {
    std::vector<GameId> games;
    Roster roster{.newest = backend_->here()};
    if (cluster_ == nullptr) {
        for (const SqlRow& row : sql_.run("SELECT id FROM games WHERE finished_us IS NULL")) {
            games.push_back(row[0].as<GameId>());
        }
    } else {
        for (const ServerId dead : cluster_->find_dead()) {
            lock_lobby();
            end_waits(sql_.run("DELETE FROM waits WHERE server = $1 RETURNING record", {dead}));
            sql_.run("DELETE FROM presence WHERE server = $1", {dead});
            std::ranges::copy(cluster_->adopt_from(dead), std::back_inserter(games));
        }
        if (!games.empty()) roster = cluster_->roster();
    }
    const auto shared_roster = std::make_shared<const Roster>(std::move(roster));
    for (const GameId game : games) notices_.emplace_back(notice::Adopted{game, shared_roster});
}

void Database::poll_logs() {
    for (notice::Grew& growth : cluster_->last_positions()) notices_.emplace_back(std::move(growth));
}

bool Database::prune() {
    constexpr std::size_t batch = 500;
    lock_lobby();
    const std::int64_t now = next_moment();
    const SqlRows players = sql_.run(
        "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE forget_us < $1"
        " AND NOT EXISTS (SELECT 1 FROM presence WHERE player = players.id) LIMIT $2) RETURNING id",
        {now, batch});
    if (!options_.keep_finished) return players.size() == batch;
    const SqlRows games =
        sql_.run("DELETE FROM games WHERE id IN (SELECT id FROM games WHERE finished_us < $1 LIMIT $2) RETURNING id",
                 {now - std::chrono::microseconds(*options_.keep_finished).count(), batch});
    return players.size() == batch || games.size() == batch;
}

void Database::lock_lobby() {
    if (cluster_ != nullptr) cluster_->lock_lobby();
}

std::int64_t Database::next_moment() {
    const auto now = std::chrono::floor<std::chrono::microseconds>(options_.wall_clock().time_since_epoch());
    last_moment_ = std::max(last_moment_ + 1, now.count());
    return last_moment_;
}

}  // namespace inarow
