#include "server/games/routes.hpp"

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "records/record.hpp"

namespace inarow::games {
namespace {

constexpr std::string_view games_path = "/games/";

Async<HttpResponse> get_game(Hosts& hosts, const HttpRequest& request) {
    const std::string name = fold_typed(request.path.substr(games_path.size()));
    const bool is_sgf = name.ends_with(".sgf");
    const bool is_record = is_sgf || name.ends_with(".psq");
    const auto id = parse_game_id(is_record ? name.substr(0, name.rfind('.')) : name);
    if (!id) co_return json_response(message::Error{ErrorCode::NoSuchGame, "There is no game with that id."});

    const Command look = command::Look{};
    const Message answer = co_await hosts.ask(*request.loop, *id, look);
    const auto* game = std::get_if<message::Game>(&answer);
    if (game == nullptr || !is_record) co_return json_response(answer);
    const Record record = record_of(*game);
    co_return HttpResponse{200,
                           is_sgf ? "application/x-go-sgf; charset=utf-8" : "text/plain; charset=utf-8",
                           is_sgf ? to_sgf(record) : to_psq(record),
                           {{"Cache-Control", "no-store"},
                            {"Content-Disposition",
                             fmt::format("attachment; filename=\"{}.{}\"", to_string(*id), is_sgf ? "sgf" : "psq")}}};
}

}  // namespace

void add_game_routes(HttpRouter& routes, Hosts& hosts) {
    routes.get({fmt::format("{}*", games_path), std::bind_front(get_game, std::ref(hosts))});
}

}  // namespace inarow::games
