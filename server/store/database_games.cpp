#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "server/log.hpp"
#include "server/secrets.hpp"
#include "server/session/views.hpp"
#include "server/store/cluster.hpp"
#include "server/store/database.hpp"
#include "server/store/failures.hpp"
#include "server/store/stored_form.hpp"

namespace inarow {
namespace {

std::optional<PlayerId> person(const Player& player) {
    return player.bot ? std::nullopt : std::optional(player.id);
}

void report(GameId game, const Damaged& damage) {
    log::error(fmt::format("game {} is damaged: {}", to_string(game), damage.what()));
}

}  // namespace

void Database::append(std::span<Append* const> appends) {
    if (appends.empty()) return;
    backend_->append(appends);
    for (const Append* append : appends) {
        if (append->status != Append::Status::Stored) continue;
        if (append->ends_game)
            sql_.run("UPDATE games SET finished_us = $2 WHERE id = $1", {append->game, next_moment()});
        for (const notice::Letter& letter : append->letters) send(letter.to.server, letter);
        if (append->rematch) {
            NewGame game = *append->rematch;
            // Either player may have moved to a new connection since the offer.
            lock_lobby();
            for (const Side side : both_sides) {
                if (const auto link = whereabouts_of(game.start.players[side].id)) game.start.links[side] = link;
            }
            create_game(std::move(game));
        }
    }
}

void Database::create_game(NewGame game, const std::optional<Link>& referee) {
    event::Started& start = game.start;
    start.seed = options_.seed ? (*options_.seed * 0x9E3779B97F4A7C15) + games_created_++ : random_bits();
    const std::int64_t now = next_moment();
    sql_.run("INSERT INTO games (id, listed, x_player, o_player, started_us) VALUES ($1, $2, $3, $4, $5)",
             {game.id, start.listed, person(start.players.x), person(start.players.o), now});
    backend_->start_log(game.id, stored::encode(StampedEvent{WallTime(Millis(now / 1000)), start}));
    for (const Side side : both_sides) {
        if (!start.players[side].can_return) continue;
        sql_.run("UPDATE players SET forget_us = NULL WHERE id = $1 AND forget_us IS NOT NULL",
                 {start.players[side].id});
    }

    std::vector<ServerId> told;
    for (const auto& link : {start.links.x, start.links.o, referee}) {
        if (!link || std::ranges::count(told, link->server) > 0) continue;
        told.push_back(link->server);
        if (cluster_ != nullptr) cluster_->hold(game.id, link->server);
        send(link->server, notice::Begun{game.id, start, referee});
    }
}

std::vector<StampedEvent> Database::read_events(GameId game, LogPosition from) {
    std::vector<StampedEvent> events;
    for (const std::string& bytes : backend_->read_log(game, from)) events.push_back(stored::decode_event(bytes));
    return events;
}

LoadedGame Database::load(GameId game, LogPosition from) {
    LoadedGame loaded;
    try {
        // The log comes first: if it holds the end, the row read afterwards says so too.
        loaded.events = read_events(game, from);
        const SqlRows rows = sql_.run("SELECT finished_us, x_player, o_player FROM games WHERE id = $1", {game});
        if (rows.empty()) return {};
        if (rows[0][0].integer) {
            loaded.whereabouts = {whereabouts_of(rows[0][1].as<PlayerId>()), whereabouts_of(rows[0][2].as<PlayerId>())};
        } else if (cluster_ != nullptr && from == LogPosition{0}) {
            cluster_->hold(game, backend_->here());
            loaded.interrupted = cluster_->has_lost_holder(game);
        }
    } catch (const Damaged& damage) {
        report(game, damage);
        return {.damaged = true};
    }
    return loaded;
}

void Database::release(GameId game) {
    if (cluster_ != nullptr) cluster_->release(game);
}

Message Database::public_games() {
    return summaries(
        sql_.run("SELECT id FROM games WHERE finished_us IS NULL AND listed = 1 ORDER BY started_us DESC LIMIT $1",
                 {games_per_listing}));
}

Message Database::history(PlayerId player, std::optional<GameId> before) {
    try {
        std::int64_t limit = std::numeric_limits<std::int64_t>::max();
        if (before) {
            const SqlRows rows = sql_.run("SELECT finished_us FROM games WHERE id = $1", {*before});
            if (rows.empty()) return message::Error{ErrorCode::NoSuchGame, "There is no game with that id."};
            limit = rows[0][0].integer.value_or(limit);
        }
        return summaries(
            sql_.run("SELECT id, finished_us FROM games WHERE x_player = $1 AND finished_us < $2 UNION ALL"
                     " SELECT id, finished_us FROM games WHERE o_player = $1 AND finished_us < $2"
                     " ORDER BY finished_us DESC LIMIT $3",
                     {player, limit, games_per_listing}));
    } catch (const Damaged& damage) {
        log::error(fmt::format("the history of player {} is damaged: {}", to_string(player), damage.what()));
        return message::Error{ErrorCode::Unavailable, "Your stored games cannot be read."};
    }
}

Message Database::summaries(const SqlRows& ids) {
    message::Games listing;
    for (const SqlRow& row : ids) {
        const auto id = row[0].as<GameId>();
        std::optional<Session> session;
        try {
            session = replay(id, read_events(id, LogPosition{0}), Instant{}, WallTime{});
        } catch (const Damaged& damage) {
            report(id, damage);
        }
        if (!session) continue;
        if (session->result) session->seats.x.link = session->seats.o.link = std::nullopt;
        listing.games.push_back(summary_view(*session));
    }
    return listing;
}

}  // namespace inarow
