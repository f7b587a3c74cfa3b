#include "server/http/routes.hpp"

#include <algorithm>
#include <chrono>
#include <functional>

#include <fmt/format.h>

#include "embedded/web_files.hpp"
#include "protocol/codec.hpp"
#include "protocol/text.hpp"
#include "records/record.hpp"

namespace inarow {
namespace {

constexpr std::string_view plain_text = "text/plain; charset=utf-8";

std::string_view content_type_of(std::string_view name) {
    if (name.ends_with(".html")) return "text/html; charset=utf-8";
    if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".svg") ? "image/svg+xml" : "application/schema+json";
}

HttpResponse file_response(std::string_view name, std::string_view bytes, std::string_view if_none_match) {
    const std::string tag = fmt::format("\"{:x}\"", std::hash<std::string_view>{}(bytes));
    // A search, since the header is a list and a proxy may have marked the tag as weak.
    const bool is_cached = if_none_match == "*" || if_none_match.find(tag) != std::string_view::npos;
    return {is_cached ? 304U : 200U,
            content_type_of(name),
            std::string(is_cached ? "" : bytes),
            {{"ETag", tag},
             {"Cache-Control", "no-cache"},
             {"Referrer-Policy", "no-referrer"},
             {"Content-Security-Policy",
              "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
              "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}}};
}

Route game_route(std::string_view name) {
    using Format = route::Game::Format;
    const std::string folded = fold_typed(name);
    const Format format = folded.ends_with(".sgf")   ? Format::Sgf
                          : folded.ends_with(".psq") ? Format::Psq
                                                     : Format::Json;
    const auto id = parse_game_id(std::string_view(folded).substr(0, folded.size() - (format == Format::Json ? 0 : 4)));
    if (id) return route::Game{*id, format};
    return game_response({}, message::Error{ErrorCode::NoSuchGame, "There is no game with that id."});
}

}  // namespace

Route find_route(std::string_view method, std::string_view target, std::string_view if_none_match) {
    if (method != "GET" && method != "HEAD") {
        HttpResponse refusal = text_response(405, "Only GET and HEAD are served here.");
        refusal.headers.emplace_back("Allow", "GET, HEAD");
        return refusal;
    }
    const std::string_view path = target.substr(0, target.find('?'));
    if (path == "/ws") return route::WebSocket{};
    if (path == "/healthz") return route::Health{};
    if (path == "/metrics") return route::Metrics{};
    if (path == "/schema.json") return file_response(path, json_schema(), if_none_match);
    if (constexpr std::string_view games = "/games/"; path.starts_with(games))
        return game_route(path.substr(games.size()));
    for (const auto& [name, bytes] : embedded::web_files) {
        if (path.starts_with('/') && (path == "/" ? "index.html" : path.substr(1)) == name) {
            return file_response(name, bytes, if_none_match);
        }
    }
    return text_response(404, "There is nothing here. The WebSocket is at /ws.");
}

HttpResponse game_response(const route::Game& wanted, const Message& answer) {
    using Format = route::Game::Format;
    const auto* game = std::get_if<message::Game>(&answer);
    if (game == nullptr || wanted.format == Format::Json) {
        const auto* error = std::get_if<message::Error>(&answer);
        const unsigned status = error == nullptr ? 200 : error->code == ErrorCode::NoSuchGame ? 404 : 503;
        return {status, "application/json", encode_message(answer), {{"Cache-Control", "no-store"}}};
    }
    const Record record = record_of(*game);
    const bool sgf = wanted.format == Format::Sgf;
    return {200,
            sgf ? "application/x-go-sgf; charset=utf-8" : plain_text,
            sgf ? to_sgf(record) : to_psq(record),
            {{"Cache-Control", "no-store"},
             {"Content-Disposition",
              fmt::format("attachment; filename=\"{}.{}\"", to_string(wanted.id), sgf ? "sgf" : "psq")}}};
}

HttpResponse text_response(unsigned status, std::string_view sentence) {
    return {status, plain_text, fmt::format("{}\n", sentence), {{"Cache-Control", "no-store"}}};
}

HttpResponse retry_later(unsigned status, std::string_view sentence, Millis wait) {
    HttpResponse response = text_response(status, sentence);
    response.headers.emplace_back("Retry-After", std::to_string(std::chrono::ceil<std::chrono::seconds>(wait).count()));
    return response;
}

}  // namespace inarow
