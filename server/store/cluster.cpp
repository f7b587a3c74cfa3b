#include "server/store/cluster.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/log.hpp"
#include "server/store/failures.hpp"
#include "server/store/hints.hpp"
#include "server/store/number_list.hpp"
#include "server/store/stored_form.hpp"

namespace inarow {

Cluster::Cluster(Sql& sql)
    : sql_(sql), here_(sql.run("INSERT INTO servers DEFAULT VALUES RETURNING id")[0][0].as<ServerId>()) {
    sql_.run(
        "DELETE FROM servers WHERE NOT alive AND id <> 0 AND beat < now() - interval '7 days'"
        " AND NOT EXISTS (SELECT FROM holders WHERE server = id) AND NOT EXISTS (SELECT FROM presence WHERE server = "
        "id)");
}

void Cluster::mark_transaction() {
    lobby_locked_ = false;
    reachable_ = {here_};
    mailed_.clear();
    stored_.clear();
    const SqlRows marked = sql_.run(
        "UPDATE servers SET beat = clock_timestamp(), pid = pg_backend_pid(), last_transaction = $2"
        " WHERE id = $1 AND alive RETURNING id",
        {here_, ++transaction_});
    if (marked.empty())
        throw Dismissed("this server was silent for too long, and the others have taken over its games");
}

bool Cluster::is_mark_stored() {
    // The row's lock makes this wait for that transaction, if it is still running.
    const SqlRows rows = sql_.run("SELECT last_transaction FROM servers WHERE id = $1 FOR UPDATE", {here_});
    return !rows.empty() && rows[0][0].integer == transaction_;
}

void Cluster::retire() noexcept {
    try {
        sql_.run("UPDATE servers SET alive = false WHERE id = $1", {here_});
    } catch (const StoreFailure& failure) {
        log::warning(fmt::format("could not tell the other servers that this one stops: {}", failure.what()));
    }
}

void Cluster::lock_lobby() {
    if (!std::exchange(lobby_locked_, true)) sql_.run("SELECT pg_advisory_xact_lock('waits'::regclass::bigint)");
}

bool Cluster::is_reachable(ServerId server) {
    if (reachable_.contains(server)) return true;
    const SqlRows rows = sql_.run(
        "SELECT id FROM servers WHERE id = $1 AND alive AND beat > clock_timestamp() - $2 * interval '1 ms'"
        " AND EXISTS (SELECT FROM pg_stat_get_activity(servers.pid))",
        {server, lapse.count()});
    if (!rows.empty()) reachable_.insert(server);
    return !rows.empty();
}

std::vector<ServerId> Cluster::find_dead() {
    // After an outage every heartbeat is old, so the others get time to come back too.
    if (!reconnected_at_ || std::chrono::steady_clock::now() - *reconnected_at_ > lapse) {
        const SqlRows silent = sql_.run(
            "UPDATE servers SET alive = false WHERE id IN (SELECT id FROM servers WHERE alive"
            " AND greatest(beat, pg_postmaster_start_time()) < now() - $1 * interval '1 ms' FOR UPDATE SKIP LOCKED)"
            " RETURNING id",
            {lapse.count()});
        for (const SqlRow& row : silent) log::warning(fmt::format("server {} is silent; taking over", *row[0].integer));
    }
    std::vector<ServerId> dead;
    for (const SqlRow& row : sql_.run(
             "SELECT id FROM servers WHERE NOT alive AND coalesce((SELECT 1 FROM holders WHERE server = id LIMIT 1),"
             " (SELECT 1 FROM presence WHERE server = id LIMIT 1), (SELECT 1 FROM mail WHERE server = id LIMIT 1)) = "
             "1")) {
        dead.push_back(row[0].as<ServerId>());
    }
    return dead;
}

Roster Cluster::roster() {
    Roster roster;
    for (const SqlRow& row : sql_.run("SELECT id, alive FROM servers ORDER BY id")) {
        roster.newest = row[0].as<ServerId>();
        if (row[1].as<bool>()) roster.alive.push_back(roster.newest);
    }
    return roster;
}

void Cluster::hold(GameId game, ServerId server) {
    sql_.run("INSERT INTO holders (game, server) VALUES ($1, $2) ON CONFLICT DO NOTHING", {game, server});
}

void Cluster::release(GameId game) {
    sql_.run("DELETE FROM holders WHERE game = $1 AND server = $2", {game, here_});
}

bool Cluster::has_lost_holder(GameId game) {
    return std::ranges::any_of(sql_.run("SELECT server FROM holders WHERE game = $1", {game}),
                               [this](const SqlRow& row) { return !is_reachable(row[0].as<ServerId>()); });
}

std::vector<GameId> Cluster::adopt_from(ServerId dead) {
    sql_.run("DELETE FROM mail WHERE server = $1", {dead});
    // In portions, so that loading them holds up no move for long and other servers take a share.
    const SqlRows rows = sql_.run(
        "WITH taken AS (DELETE FROM holders WHERE server = $1"
        "               AND game = ANY (ARRAY(SELECT game FROM holders WHERE server = $1 LIMIT 1000)) RETURNING game),"
        "     held AS (INSERT INTO holders (game, server) SELECT game, $2 FROM taken ON CONFLICT DO NOTHING)"
        " SELECT game FROM taken",
        {dead, here_});
    std::vector<GameId> games;
    for (const SqlRow& row : rows) games.push_back(row[0].as<GameId>());
    return games;
}

std::vector<notice::Grew> Cluster::last_positions() {
    std::vector<notice::Grew> positions;
    for (const SqlRow& row : sql_.run(
             "SELECT game, (SELECT max(position) FROM events WHERE game = holders.game) FROM holders WHERE server = $1",
             {here_})) {
        positions.push_back({row[0].as<GameId>(), row[1].as<LogPosition>()});
    }
    return positions;
}

void Cluster::send(ServerId server, const Mail& mail) {
    sql_.run("INSERT INTO mail (server, bytes) VALUES ($1, $2)", {server, Blob{stored::encode(mail)}});
    mailed_.insert(server);
}

std::vector<Mail> Cluster::collect_mail() {
    std::vector<Mail> mail;
    for (const SqlRow& row : sql_.run("WITH taken AS (DELETE FROM mail WHERE server = $1 RETURNING number, bytes)"
                                      " SELECT bytes FROM taken ORDER BY number",
                                      {here_})) {
        mail.push_back(stored::decode_mail(row[0].bytes));
    }
    return mail;
}

void Cluster::note_stored(const Append& append) {
    stored_.emplace(append.game, growth_hint(append));
}

void Cluster::send_hints() noexcept {
    try {
        std::map<ServerId, std::vector<std::string>> by_server;
        for (const ServerId server : std::exchange(mailed_, {})) add_hint(by_server[server], mail_hint);
        if (const auto stored = std::exchange(stored_, {}); !stored.empty()) {
            NumberList games;
            for (const auto& entry : stored) games.add(entry.first);
            for (const SqlRow& row : sql_.run("SELECT server, game FROM holders"
                                              " WHERE game = ANY (string_to_array($1, ',')::bigint[]) AND server <> $2",
                                              {games.text, here_})) {
                add_hint(by_server[row[0].as<ServerId>()], stored.at(row[1].as<GameId>()));
            }
        }
        std::string lines;
        for (const auto& [server, payloads] : by_server) {
            for (const std::string& payload : payloads) lines += fmt::format("{}:{}\n", channel_of(server), payload);
        }
        if (lines.empty()) return;
        lines.pop_back();
        sql_.run(
            "SELECT pg_notify(split_part(line, ':', 1), split_part(line, ':', 2))"
            " FROM unnest(string_to_array($1, chr(10))) AS line",
            {lines});
    } catch (const std::exception& failure) {
        log::debug(fmt::format("hints were lost, so the other servers must poll: {}", failure.what()));
    }
}

}  // namespace inarow
