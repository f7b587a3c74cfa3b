#include "server/tournaments/routes.hpp"

#include <charconv>

#include <fmt/format.h>

#include "records/record.hpp"
#include "server/games/listings.hpp"
#include "server/players/tables.hpp"
#include "server/tournaments/csv.hpp"
#include "server/tournaments/edit.hpp"

namespace inarow::tournaments {
namespace {

constexpr std::string_view tournaments_path = "/tournaments/";
constexpr std::size_t tournaments_listed = 100;
/// No round has more, and nor has a Swiss of single games.
constexpr std::size_t max_games_in_collection = 15'000;
/// Replaying a game takes about as long as encoding so many bytes of pairings.
constexpr double bytes_as_dear_as_a_replay = 10'000;

HttpResponse download(TournamentId id, std::string_view extension, std::string_view content_type, std::string body) {
    return {200,
            content_type,
            std::move(body),
            {{"Cache-Control", "no-store"},
             {"Content-Disposition", fmt::format("attachment; filename=\"{}.{}\"", to_string(id), extension)}}};
}

/// Gives zero if none is named.
std::optional<int> round_in(const HttpRequest& request) {
    const auto given = request.query.find("round");
    if (given == request.query.end()) return 0;
    const std::string text = fold_typed(given->second);
    int round = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), round).ptr;
    return end == text.data() + text.size() && round > 0 ? std::optional(round) : std::nullopt;
}

std::vector<GameId> finished_games_of(const Contest& contest, int round) {
    std::vector<GameId> games;
    for (const auto& [number, pairing] : contest.pairings) {
        if (pairing.game && pairing.points && (round == 0 || pairing.round == round)) games.push_back(*pairing.game);
    }
    return games;
}

}  // namespace

Routes::Routes(const Limits& limits, HttpRouter& routes, Reader& reader, Mirrors& mirrors)
    : reader_(reader), mirrors_(mirrors), bytes_sent_(limits.unless_lifted({20e6, 200e6})) {
    constexpr double cost_of_a_listing = 2;
    routes.get({"/tournaments", std::bind_front(&Routes::get_listing, this), cost_of_a_listing});
    routes.get({fmt::format("{}*", tournaments_path), std::bind_front(&Routes::get_one, this)});
}

Async<HttpResponse> Routes::get_listing(const HttpRequest& request) {
    co_return co_await reader_.read(*request.loop, [&](Sql& sql) {
        message::Tournaments listing;
        for (const Tournament& tournament : read_public_tournaments(sql, tournaments_listed)) {
            const players::Profile organizer = players::read_profile(sql, tournament.organizer);
            // Its name may be what the ban was for.
            if (organizer.standing == players::Standing::Banned) continue;
            listing.tournaments.push_back(summary_view(tournament, organizer));
            listing.tournaments.back().link = link_to_tournament(request.site, tournament.id);
        }
        return json_response(listing);
    });
}

Async<HttpResponse> Routes::get_one(const HttpRequest& request) {
    const std::string name = fold_typed(request.path.substr(tournaments_path.size()));
    const bool is_csv = name.ends_with(".csv");
    const bool is_sgf = name.ends_with(".sgf");
    const auto id = parse_tournament_id(is_csv || is_sgf ? name.substr(0, name.rfind('.')) : name);
    if (!id) co_return json_response(no_such_tournament());
    const Instant now = request.loop->now();
    if (const auto wait = bytes_sent_.shortage(request.address, now))
        co_return retry_later(429, "This address has asked for too many large tournaments.", *wait);
    if (is_sgf) co_return co_await get_games(request, *id);

    HttpResponse response = co_await reader_.read(*request.loop, [&](Sql& sql) -> HttpResponse {
        const auto whole = mirrors_.whole(sql, *id, now);
        if (!whole) return json_response(no_such_tournament());
        const Snapshot& snapshot = *whole->snapshot;
        if (is_csv)
            return download(*id, "csv", "text/csv; charset=utf-8",
                            to_csv(snapshot.standings(), snapshot.summary().system));
        return {200,
                "application/json",
                snapshot.encode_whole(snapshot.heading(request.site), *whole->pairings),
                {{"Cache-Control", "no-store"}}};
    });
    bytes_sent_.spend(request.address, now, static_cast<double>(response.body.size()));
    co_return response;
}

Async<HttpResponse> Routes::get_games(const HttpRequest& request, TournamentId id) {
    EventLoop& loop = *request.loop;
    const Instant now = loop.now();
    const auto round = round_in(request);
    if (!round) co_return json_response(message::Error{ErrorCode::BadRequest, "A round is a number from 1.", "round"});
    const auto games = co_await reader_.read(loop, [&](Sql& sql) {
        const Contest* contest = mirrors_.contest(sql, id, now);
        return contest == nullptr ? std::nullopt : std::optional(finished_games_of(*contest, *round));
    });
    if (!games) co_return json_response(no_such_tournament());
    if (games->size() > max_games_in_collection) {
        co_return json_response(message::Error{
            ErrorCode::BadRequest,
            fmt::format("A collection may have {} games: ask for one round, as in ?round=1.", max_games_in_collection),
            "round"});
    }
    if (const auto wait =
            bytes_sent_.charge(request.address, now, bytes_as_dear_as_a_replay * static_cast<double>(games->size())))
        co_return retry_later(429, "This address has asked for too many games.", *wait);

    // Other queries get their turn between the pieces. A game that has been pruned is left out.
    constexpr std::size_t games_in_a_query = 50;
    std::string collection;
    for (std::span<const GameId> rest = *games; !rest.empty();) {
        const auto piece = rest.first(std::min(games_in_a_query, rest.size()));
        rest = rest.subspan(piece.size());
        collection += co_await reader_.read(loop, [&](Sql& sql) {
            std::string text;
            for (const GameId game : piece) {
                if (const auto view = games::Listings::read_finished_game(sql, game)) text += to_sgf(record_of(*view));
            }
            return text;
        });
    }
    co_return download(id, "sgf", "application/x-go-sgf; charset=utf-8", std::move(collection));
}

}  // namespace inarow::tournaments
