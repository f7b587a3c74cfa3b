// What each HTTP target means, and the responses that need no socket to make.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "protocol/messages.hpp"

namespace inarow {

struct HttpResponse {
    unsigned status = 200;
    std::string_view content_type;
    std::string body;
    std::vector<std::pair<std::string_view, std::string>> headers;
};

namespace route {

struct WebSocket {};
struct Health {};
struct Metrics {};

struct Game {
    enum class Format : std::uint8_t { Json, Sgf, Psq };

    GameId id{};
    Format format{};
};

}  // namespace route

using Route = std::variant<HttpResponse, route::WebSocket, route::Health, route::Metrics, route::Game>;

/// Takes any bytes.
Route find_route(std::string_view method, std::string_view target, std::string_view if_none_match);

/// `answer` is the game as a watcher sees it, or an error.
HttpResponse game_response(const route::Game& wanted, const Message& answer);

HttpResponse text_response(unsigned status, std::string_view sentence);
HttpResponse retry_later(unsigned status, std::string_view sentence, Millis wait);

}  // namespace inarow
