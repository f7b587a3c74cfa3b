#include "server/platform/http/routes.hpp"

#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>
#include <fmt/format.h>

namespace inarow {
namespace {

Async<HttpResponse> not_found(const HttpRequest&) {
    co_return text_response(404, "There is nothing here. The WebSocket is at /ws.");
}

Async<HttpResponse> wrong_method(const HttpRequest&) {
    HttpResponse refusal = text_response(405, "Only GET and HEAD are served here.");
    refusal.headers.emplace_back("Allow", "GET, HEAD");
    co_return refusal;
}

Async<HttpResponse> wants_post(const HttpRequest&) {
    HttpResponse refusal = text_response(405, "Only POST is served here.");
    refusal.headers.emplace_back("Allow", "POST");
    co_return refusal;
}

bool path_fits(std::string_view path, std::string_view wanted) {
    const std::size_t star = path.find('*');
    if (star == std::string_view::npos) return wanted == path;
    return wanted.starts_with(path.substr(0, star)) && wanted.substr(star).ends_with(path.substr(star + 1));
}

const HttpRoute* find_path(const std::vector<HttpRoute>& routes, std::string_view wanted) {
    const HttpRoute* found = nullptr;
    for (const HttpRoute& route : routes) {
        if (path_fits(route.path, wanted) && (found == nullptr || route.path.size() > found->path.size()))
            found = &route;
    }
    return found;
}

unsigned status_for(ErrorCode code) {
    if (code == ErrorCode::Unavailable) return 503;
    if (code == ErrorCode::RateLimited) return 429;
    if (code == ErrorCode::NotAllowed) return 403;
    if (code == ErrorCode::GameNotOver) return 409;
    if (code == ErrorCode::BadRecord) return 400;
    if (code == ErrorCode::HandleTaken || code == ErrorCode::NotRegistered || code == ErrorCode::GameOver) return 409;
    return code == ErrorCode::BadRequest || code == ErrorCode::BadJson ? 400 : 404;
}

}  // namespace

bool HttpRequest::set_target(std::string_view target) {
    // Browsers send some characters of a query unescaped that a URL may not hold, so a query that fails is ignored.
    for (const std::string_view text : {target, target.substr(0, target.find('?'))}) {
        const auto url = text.starts_with('/') ? boost::urls::parse_origin_form(text) : boost::urls::parse_uri(text);
        if (!url) continue;
        path = url->encoded_path().empty() ? "/" : url->path();
        for (const auto& parameter : url->params()) query[parameter.key] = parameter.value;
        return true;
    }
    return false;
}

std::string_view HttpRequest::header(std::string_view name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string_view() : found->second;
}

const HttpRoute& HttpRouter::find(const HttpRequest& request) const {
    static const HttpRoute unknown_path{.handler = not_found};
    static const HttpRoute unknown_method{.handler = wrong_method};
    static const HttpRoute post_only{.handler = wants_post};
    if (const HttpRoute* route = find_path(post_routes_, request.path)) {
        return request.method == "POST" ? *route : post_only;
    }
    if (request.method != "GET" && request.method != "HEAD") return unknown_method;
    const HttpRoute* route = find_path(get_routes_, request.path);
    return route == nullptr ? unknown_path : *route;
}

HttpResponse text_response(unsigned status, std::string_view sentence) {
    return {status, "text/plain; charset=utf-8", fmt::format("{}\n", sentence), {{"Cache-Control", "no-store"}}};
}

HttpResponse retry_later(unsigned status, std::string_view sentence, Millis wait) {
    HttpResponse response = text_response(status, sentence);
    response.headers.emplace_back("Retry-After", std::to_string(std::chrono::ceil<std::chrono::seconds>(wait).count()));
    return response;
}

HttpResponse refuse_body(unsigned status, std::string sentence) {
    HttpResponse response = json_response(message::Error{ErrorCode::BadRequest, std::move(sentence)});
    response.status = status;
    return response;
}

HttpResponse json_response(const Message& message) {
    const auto* error = std::get_if<message::Error>(&message);
    return {error == nullptr ? 200 : status_for(error->code),
            "application/json",
            encode_message(message),
            {{"Cache-Control", "no-store"}}};
}

}  // namespace inarow
