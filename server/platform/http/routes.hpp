// Takes each HTTP request to its feature's handler. It knows no sockets.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/codec.hpp"
#include "server/platform/async.hpp"
#include "server/platform/event_loop.hpp"

namespace inarow {

struct HttpRequest {
    EventLoop* loop = nullptr;
    std::string method;
    std::string path;  ///< Percent-decoded.
    std::map<std::string, std::string> query;
    /// Names are in lower case, and a header that came in several lines is one list.
    std::map<std::string, std::string, std::less<>> headers;
    std::string address;  ///< What the limits count by.
    std::string site;     ///< Where the client reached the server, for links.
    std::string body;

    /// Sets the path and the query. Gives false if that is no target.
    bool set_target(std::string_view target);
    [[nodiscard]] std::string_view header(std::string_view name) const;
};

struct HttpResponse {
    unsigned status = 200;
    std::string_view content_type;
    std::string body;
    std::vector<std::pair<std::string_view, std::string>> headers;
};

HttpResponse text_response(unsigned status, std::string_view sentence);
HttpResponse retry_later(unsigned status, std::string_view sentence, Millis wait);
/// An error gets the status that suits its code.
HttpResponse json_response(const Message& message);
/// A `bad_request` with a status of its own.
HttpResponse refuse_body(unsigned status, std::string sentence);

struct HttpRoute {
    /// One "*" in it stands for any text. Of the routes that fit, the one with the longest path is taken.
    std::string path;
    std::function<Async<HttpResponse>(const HttpRequest&)> handler;
    /// The share of a request that it counts as, against its address's rate.
    double cost = 1;
    /// Only a route for POST takes a body. Each 16 KiB of it counts as a further request.
    std::size_t longest_body = 0;
};

class HttpRouter {
public:
    /// The route also answers HEAD.
    void get(HttpRoute route) { get_routes_.push_back(std::move(route)); }
    void post(HttpRoute route) { post_routes_.push_back(std::move(route)); }

    /// Where no route fits, this gives one that refuses.
    [[nodiscard]] const HttpRoute& find(const HttpRequest& request) const;

private:
    std::vector<HttpRoute> get_routes_;
    std::vector<HttpRoute> post_routes_;
};

}  // namespace inarow
