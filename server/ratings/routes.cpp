#include "server/ratings/routes.hpp"

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "protocol/words.hpp"
#include "records/record.hpp"
#include "server/games/listings.hpp"
#include "server/players/tables.hpp"
#include "server/ratings/tables.hpp"

namespace inarow::ratings {
namespace {

constexpr std::string_view players_path = "/players/";
constexpr std::string_view leaderboard_path = "/leaderboard/";

message::Profile profile_view(Sql& sql, PlayerId player, WallTime now) {
    message::Profile profile{person_view(player, players::read_profile(sql, player))};
    if (const auto account = players::read_account(sql, player)) profile.created_at = account->created_at;
    for (const auto& [variant, rating] : read_ratings(sql, player)) {
        const Glicko glicko = rating.at(now);
        profile.ratings[variant] = {rounded(glicko.rating), rounded(glicko.deviation), rating.games,
                                    glicko.is_provisional()};
    }
    return profile;
}

HttpResponse collection_response(Sql& sql, const message::Games& page, std::string_view handle) {
    std::string collection;
    for (const message::Summary& summary : page.games) {
        if (const auto game = games::Listings::read_finished_game(sql, summary.game))
            collection += to_sgf(record_of(*game));
    }
    return {200,
            "application/x-go-sgf; charset=utf-8",
            std::move(collection),
            {{"Cache-Control", "no-store"},
             {"Content-Disposition", fmt::format("attachment; filename=\"{}.sgf\"", handle)}}};
}

HttpResponse player_response(Sql& sql, const HttpRequest& request, WallTime now) {
    const std::string rest = request.path.substr(players_path.size());
    const std::size_t slash = std::min(rest.find('/'), rest.size());
    const std::string handle = fold_typed(rest.substr(0, slash));
    const std::string part = rest.substr(slash);
    if (!part.empty() && part != "/games" && part != "/games.sgf") return text_response(404, "There is nothing here.");
    const auto player = is_ascii_word(handle) ? players::find_by_handle(sql, handle) : std::nullopt;
    if (!player) return json_response(message::Error{ErrorCode::NoSuchPlayer, "Nobody has that handle."});
    if (part.empty()) return json_response(profile_view(sql, *player, now));

    std::optional<GameId> before;
    if (const auto given = request.query.find("before"); given != request.query.end()) {
        before = parse_game_id(fold_typed(given->second));
        if (!before) return json_response(message::Error{ErrorCode::NoSuchGame, "There is no game with that id."});
    }
    const Message page = games::Listings::read_history(sql, *player, games::Scope::Public, before);
    const auto* found = std::get_if<message::Games>(&page);
    return found == nullptr || part == "/games" ? json_response(page) : collection_response(sql, *found, handle);
}

HttpResponse leaderboard_response(Sql& sql, const HttpRequest& request, WallTime now) {
    const auto variant = parse_word<Variant>(request.path.substr(leaderboard_path.size()));
    if (!variant) {
        HttpResponse refusal =
            json_response(message::Error{ErrorCode::BadRequest, "There is no such variant.", "variant"});
        refusal.status = 404;
        return refusal;
    }
    message::Leaderboard board{*variant};
    for (const auto& [player, rating] : read_leaders(sql, *variant, now, leaderboard_size)) {
        board.players.push_back({person_view(player, players::read_profile(sql, player)), rounded(rating.glicko.rating),
                                 rounded(rating.at(now).deviation), rating.games});
    }
    return json_response(board);
}

using Query = std::function<HttpResponse(Sql&, const HttpRequest&, WallTime)>;

Async<HttpResponse> read(Reader& reader, const Query& query, const HttpRequest& request) {
    const WallTime now = request.loop->wall_now();
    co_return co_await reader.read(*request.loop, [&](Sql& sql) { return query(sql, request, now); });
}

}  // namespace

void add_rating_routes(HttpRouter& routes, Reader& reader) {
    const Query player = player_response;
    // A collection replays fifty games, so it counts as more than one request.
    constexpr double cost_of_a_collection = 25;
    routes.get(
        {fmt::format("{}*.sgf", players_path), std::bind_front(read, std::ref(reader), player), cost_of_a_collection});
    routes.get({fmt::format("{}*", players_path), std::bind_front(read, std::ref(reader), player)});
    routes.get(
        {fmt::format("{}*", leaderboard_path), std::bind_front(read, std::ref(reader), Query(leaderboard_response))});
}

}  // namespace inarow::ratings
