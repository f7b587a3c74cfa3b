#include "server/games/repository.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include "server/games/holders.hpp"
#include "server/games/rematch_offers.hpp"
#include "server/games/tables.hpp"
#include "server/platform/secrets.hpp"
#include "server/players/tables.hpp"

namespace inarow::games {
namespace {

BySeat<players::Presence> presence_of(Transaction& transaction, const BySeat<Participant>& participants) {
    BySeat<players::Presence> presence;
    for (const Seat seat : both_seats) {
        if (!participants[seat].bot) presence[seat] = players::read_presence(transaction, participants[seat].id);
    }
    return presence;
}

std::optional<Summary> read_summary(Transaction& transaction, GameId game) {
    const SqlRows rows = transaction.run("SELECT summary FROM games WHERE id = $1", {game});
    if (rows.empty()) return std::nullopt;
    return decode_summary(rows[0][0].bytes, game);
}

/// A game that nobody is connected to still needs a server, for its deadlines.
std::set<ServerId> servers_for(const Begun& begun, ServerId here) {
    std::set<ServerId> servers;
    for (const Seat seat : both_seats) {
        for (const Link& link : begun.presence[seat].links) servers.insert(link.server);
    }
    if (servers.empty()) servers.insert(here);
    if (begun.referee) servers.insert(begun.referee->server);
    return servers;
}

/// Ids choose the loops of games and connections alike. On a player's loop, half of a game's messages stay there.
GameId new_game_id_beside(const std::vector<Link>& links, ServerId here, std::size_t loops) {
    const auto local = std::ranges::find(links, here, &Link::server);
    GameId game = new_game_id();
    while (local != links.end() &&
           static_cast<std::size_t>(game) % loops != static_cast<std::size_t>(local->connection) % loops)
        game = new_game_id();
    return game;
}

}  // namespace

LockKey archive_lock() {
    return lock_key("archive");
}

void lock_players(Transaction& transaction, const BySeat<Participant>& players) {
    transaction.lock({players::lock_of(players.first.id), players::lock_of(players.second.id)});
}

GameId Repository::create(Transaction& transaction, GameSpec spec, std::optional<GameId> id) {
    lock_players(transaction, spec.start.players);
    const GameId game = id ? *id : new_game_id_beside(spec.requesters, transaction.here(), loops_);
    event::Started& start = spec.start;
    start.seed = seed_ ? (*seed_ * 0x9E3779B97F4A7C15) + games_created_++ : random_bits();
    on_starting(transaction, game, start);

    GameKeys keys{.game = game,
                  .is_listed = start.is_listed,
                  .is_rated = start.settings.rated,
                  .started_us = transaction.next_moment()};
    for (const Seat seat : both_seats) {
        const Participant& player = start.players[seat];
        if (!player.bot) keys.people[seat] = player.id;
        if (player.has_token) players::keep_player(transaction.sql(), player.id);
    }
    const Summary summary = starting_summary(game, start, transaction.now());
    insert_game(transaction.sql(), keys, encode_summary(summary));
    logs_->start(transaction, game, encode_event({summary.started_at, start}, game, LogPosition{0}), summary.ply);

    const Begun begun{
        game,        start, summary.started_at, presence_of(transaction, start.players), std::move(spec.requesters),
        spec.referee};
    for (const ServerId server : servers_for(begun, transaction.here())) {
        hold(transaction, game, server);
        transaction.send(server, begun);
    }
    return game;
}

LoadedGame Repository::load(Transaction& transaction, GameId game, LogPosition from) {
    try {
        return load_or_throw(transaction, game, from);
    } catch (const Damaged& damage) {
        report_damaged_game(game, damage);
        return {LoadedGame::Status::Damaged};
    }
}

LoadedGame Repository::load_or_throw(Transaction& transaction, GameId game, LogPosition from) {
    const auto summary = read_summary(transaction, game);
    if (!summary) return {LoadedGame::Status::Missing};
    LoadedGame loaded{.is_finished = summary->ending.has_value()};
    if (!summary->ending && from == LogPosition{0}) {
        // Under their locks, each change of presence is either read here or mailed to this server afterwards.
        lock_players(transaction, summary->players);
        hold(transaction, game, transaction.here());
        loaded.has_lost_holder = has_lost_holder(transaction, game);
    }
    loaded.events = decode_events(logs_->read(transaction, game, from), game, from);
    loaded.presence = presence_of(transaction, summary->players);
    // Another server may have ended the game, and stored an offer, since the summary was read.
    if (summary->is_rated) loaded.rating_change = read_summary(transaction, game).value_or(*summary).rating_change;
    loaded.has_rematch_offer = (loaded.is_finished || !loaded.events.empty()) && has_rematch_offer(transaction, game);
    return loaded;
}

void Repository::revise(const Summary& summary, Transaction& transaction) {
    transaction.run("UPDATE games SET summary = $2 WHERE id = $1", {summary.game, Blob{encode_summary(summary)}});
}

void Repository::finish(Transaction& transaction, Summary& summary) {
    on_finished(transaction, summary);
    transaction.run("UPDATE games SET finished_us = $2, summary = $3 WHERE id = $1",
                    {summary.game, transaction.next_moment(), Blob{encode_summary(summary)}});
}

void Repository::spread_presence(Transaction& transaction, const players::Presence& presence, players::Change change) {
    const ServerId here = transaction.here();
    std::map<ServerId, PresenceChanged> mail;
    for (const GameId game : unfinished_games(transaction.sql(), presence.player)) {
        // Whichever server changes a presence looks at the game, so that one which everyone has left keeps a holder.
        hold(transaction, game, here);
        for (const ServerId holder : holders_of(transaction, game)) mail[holder].games.push_back(game);
        const bool is_interrupted = change == players::Change::Arrival
                                        ? has_lost_holder(transaction, game)
                                        : change == players::Change::Loss && presence.is_lost;
        if (is_interrupted) mail[here].interrupted.push_back(game);
    }
    for (auto& [server, changed] : mail) {
        changed.presence = presence;
        transaction.send(server, changed);
    }
}

void report_damaged_game(GameId game, const std::exception& damage) {
    report_failure(fmt::format("game {} is refused", to_string(game)), damage);
}

}  // namespace inarow::games
