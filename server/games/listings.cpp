#include "server/games/listings.hpp"

#include <set>

#include "server/players/players.hpp"
#include "server/players/tables.hpp"

namespace inarow::games {
namespace {

message::Summary summary_view(Sql& sql, const Summary& summary) {
    message::Summary view;
    view.game = summary.game;
    view.rules = summary.rules;
    view.rated = summary.is_rated;
    view.opening_rule = summary.opening_rule;
    view.tournament = summary.tournament;
    view.ply = summary.ply;
    view.started_at = summary.started_at;
    for (const Seat seat : both_seats) {
        const Participant& player = summary.players[seat];
        message::Player& shown = view.players[summary.colours.side_of(seat)];
        shown = player_view(player, player.bot ? players::Profile{} : players::read_profile(sql, player.id), false);
        if (summary.ratings) shown.rating = (*summary.ratings)[seat];
    }
    if (const auto& ending = summary.ending) {
        if (ending->winner) view.winner = summary.colours.side_of(*ending->winner);
        view.reason = ending->reason;
        view.finished_at = ending->at;
    }
    return view;
}

std::vector<std::string> read_finished_log(Sql& sql, GameId game) {
    std::vector<std::string> events;
    if (sql.dialect() == Dialect::Postgres) {
        for (SqlRow& row : sql.run("SELECT bytes FROM events WHERE game = $1 ORDER BY position", {game})) {
            events.push_back(std::move(row[0].bytes));
        }
        return events;
    }
    for (const SqlRow& row : sql.run("SELECT log FROM games WHERE id = $1", {game})) {
        for (std::string_view rest = row[0].bytes; !rest.empty();) events.emplace_back(stored::take_bytes(rest));
    }
    return events;
}

/// A game in PostgreSQL may be in play on any server.
void read_progress(Sql& sql, message::Summary& view) {
    for (const SqlRow& row :
         sql.run("SELECT ply, EXISTS (SELECT FROM connections WHERE player = $2), EXISTS (SELECT FROM connections"
                 " WHERE player = $3) FROM events WHERE game = $1 ORDER BY position DESC LIMIT 1",
                 {view.game, view.players.x.id, view.players.o.id})) {
        view.ply = {row[0].as<int>()};
        view.players.x.online = row[1].as<bool>();
        view.players.o.online = row[2].as<bool>();
    }
}

/// With SQLite every unfinished game is in memory, while its latest moves and its presence are out of the reader's
/// sight.
void copy_progress(const Host* host, message::Summary& view) {
    const auto context = host == nullptr ? std::nullopt : host->context({});
    if (!context) return;
    view.ply = context->game.position.ply();

    for (const Side side : both_sides) {
        message::Player& player = view.players[side];
        player.online = !context->is_away(*context->game.seat_of(player.id));
    }
}

}  // namespace

Listings::Listings(Router& router, Reader& reader, Hosts& hosts) : reader_(reader), hosts_(hosts) {
    router.on<request::List>(std::bind_front(&Listings::list, this));
    router.on<request::History>(std::bind_front(&Listings::history, this));
}

std::vector<message::Summary> Listings::summary_views(Sql& sql, const SqlRows& rows,
                                                      const std::function<bool(const Summary&)>& belongs) {
    std::vector<message::Summary> views;
    for (const SqlRow& row : rows) {
        const auto game = row[0].as<GameId>();
        try {
            const Summary summary = decode_summary(row[1].bytes, game);
            if (!belongs(summary)) throw Damaged("it was found where it does not belong");
            views.push_back(summary_view(sql, summary));
        } catch (const Damaged& damage) {
            report_damaged_game(game, damage);
        }
    }
    return views;
}

Async<Reply> Listings::list(Connection& connection, request::List) {
    EventLoop& home = connection.loop();
    std::set<EventLoop*> loops_to_ask;
    message::Games listing;
    listing.games = co_await reader_.read(home, [&](Sql& sql) {
        auto views = summary_views(sql,
                                   sql.run("SELECT id, summary FROM games WHERE finished_us IS NULL AND listed = 1"
                                           " ORDER BY started_us DESC LIMIT $1",
                                           {games_per_listing}),
                                   [](const Summary& game) { return game.is_listed && !game.ending; });
        for (message::Summary& view : views) {
            if (sql.dialect() == Dialect::Postgres) {
                read_progress(sql, view);
            } else {
                loops_to_ask.insert(&hosts_.loop_of(view.game));
            }
        }
        return views;
    });
    for (EventLoop* loop : loops_to_ask) {
        co_await Suspend([&](const Task& resume) {
            loop->post([this, &home, &listing, loop, resume] {
                for (message::Summary& view : listing.games) {
                    if (&hosts_.loop_of(view.game) == loop) copy_progress(hosts_.find(view.game), view);
                }
                // A game that is not in memory is damaged, or has just ended.
                std::erase_if(listing.games, [&](const message::Summary& view) {
                    return &hosts_.loop_of(view.game) == loop && hosts_.find(view.game) == nullptr;
                });
                home.post(resume);
            });
        });
    }
    co_return listing;
}

Async<Reply> Listings::history(Connection& connection, request::History request) {
    if (request.before) connection.check_guesses();
    const PlayerId player = connection.state<players::Identity>().player;
    co_return co_await reader_.read(connection.loop(),
                                    [&](Sql& sql) { return read_history(sql, player, Scope::All, request.before); });
}

Message Listings::read_history(Sql& sql, PlayerId player, Scope scope, std::optional<GameId> before) {
    const auto rows = finished_games(sql, player, scope, before);
    if (!rows) return message::Error{ErrorCode::NoSuchGame, "There is no game with that id."};
    return message::Games{summary_views(sql, *rows, [&](const Summary& game) {
        return game.ending && game.seats(player) && (scope == Scope::All || game.is_listed || game.is_rated);
    })};
}

std::optional<message::Game> Listings::read_finished_game(Sql& sql, GameId id) {
    try {
        const std::vector<std::string> log = read_finished_log(sql, id);
        // It may have been pruned since it was listed.
        if (log.empty()) return std::nullopt;
        const auto game = replay(id, decode_events(log, id, LogPosition{0}), {}, {});
        if (!game || !game->ending) throw Damaged("its log is no finished game");
        BySeat<Occupant> occupants;
        for (const Seat seat : both_seats)
            occupants[seat].presence.profile = players::read_profile(sql, game->start.players[seat].id);
        return game_view({*game, occupants, TimeLimits{}});
    } catch (const Damaged& damage) {
        report_damaged_game(id, damage);
        return std::nullopt;
    }
}

}  // namespace inarow::games
