#include "server/platform/net/http_session.hpp"

#include <ctime>
#include <limits>
#include <tuple>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/basic_stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/chrono.h>
#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/platform/db/failures.hpp"
#include "server/platform/http/routes.hpp"
#include "server/platform/net/websocket.hpp"

namespace inarow::net {
namespace {

namespace http = beast::http;

using HeaderParser = http::request_parser<http::empty_body>;

template <class T>
using Awaitable = asio::awaitable<T, Executor>;

auto noting(NetError& error) {
    return asio::redirect_error(asio::use_awaitable_t<Executor>{}, error);
}

std::string_view view_of(beast::string_view text) {
    return {text.data(), text.size()};
}

/// Gives the handler's response, and keeps its coroutine alive for as long as that takes.
Awaitable<HttpResponse> await_handler(Executor executor, Async<HttpResponse> handler) {
    Alarm finished(executor, Instant::max());
    handler.start([&finished] { finished.expires_at(Instant::min()); });
    NetError cancelled;
    co_await finished.async_wait(noting(cancelled));
    try {
        co_return handler.result();
    } catch (const Refusal& refusal) {
        co_return json_response(refusal.error);
    } catch (const StoreFailure&) {
        co_return json_response(store_unavailable());
    }
}

http::response<http::string_body> to_message(HttpResponse response, bool head_only, bool keep_alive) {
    http::response<http::string_body> message;
    message.result(response.status);
    message.set(http::field::content_type, std::string(response.content_type));
    message.set("X-Content-Type-Options", "nosniff");
    message.set(http::field::server, "inarow");
    message.set(http::field::date, fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
    for (const auto& [name, value] : response.headers) message.set(std::string(name), value);
    message.keep_alive(keep_alive);
    if (message.result() != http::status::not_modified) message.content_length(response.body.size());
    if (!head_only) message.body() = std::move(response.body);
    return message;
}

class HttpSession {
public:
    HttpSession(NetworkThread& thread, Application& application, HttpLimits& limits, Socket socket,
                const IpAddress& peer, std::optional<AddressQuota::Claim> claim)
        : thread_(thread),
          config_(thread.config()),
          application_(application),
          limits_(limits),
          stream_(std::move(socket)),
          peer_(peer),
          claim_(std::move(claim)) {}

    static Awaitable<void> run(std::unique_ptr<HttpSession> session) {
        for (bool more = true; more;) more = co_await session->serve_one();
    }

private:
    Awaitable<bool> serve_one() {
        constexpr std::uint32_t longest_header = 16 << 10;
        HeaderParser parser;
        parser.header_limit(longest_header);
        // Each route has a limit of its own, and no body is read before it is checked.
        parser.body_limit(std::numeric_limits<std::uint64_t>::max());
        NetError error;
        stream_.expires_after(config_.handshake_limit);
        co_await http::async_read_header(stream_, input_, parser, noting(error));
        const bool is_malformed = error.category() == make_error_code(http::error::bad_method).category() &&
                                  error != http::error::end_of_stream && error != http::error::partial_message;
        if (error && !is_malformed) co_return false;
        HttpRequest request = describe(parser.get());

        std::optional<HttpResponse> response;
        if (is_malformed) {
            response = text_response(error == http::error::header_limit ? 431 : 400,
                                     fmt::format("That request cannot be read: {}.", error.message()));
        } else {
            response = co_await respond(request, parser);
        }
        if (!response) co_return false;

        // A body may have been left unread, so after one the next request cannot be found.
        const bool keep_alive = !is_malformed && parser.is_done() && parser.keep_alive() && response->status != 429;
        auto message = to_message(std::move(*response), parser.get().method() == http::verb::head, keep_alive);
        stream_.expires_after(config_.handshake_limit);
        co_await http::async_write(stream_, message, noting(error));
        if (keep_alive) co_return !error;
        // Closing a socket that has unread input resets it, and the peer could lose the response.
        std::ignore = stream_.socket().shutdown(Socket::shutdown_send, error);
        stream_.expires_after(std::chrono::seconds(1));
        const auto scrap = input_.prepare(longest_header);
        while (!error) co_await stream_.async_read_some(scrap, noting(error));
        co_return false;
    }

    HttpRequest describe(UpgradeRequest& message) const {
        HttpRequest request{.loop = &thread_, .method = std::string(view_of(message.method_string()))};
        request.set_target(view_of(message.target()));
        for (const auto& line : message) {
            std::string& list = request.headers[fold_typed(view_of(line.name_string()))];
            (list += list.empty() ? "" : ",") += view_of(line.value());
        }
        // Beast looks at only the first line of these two.
        for (const char* name : {"connection", "upgrade"}) {
            if (message.count(name) > 1) message.set(name, request.headers[name]);
        }
        request.address = limit_key(client_address(peer_, request.header("x-forwarded-for"), config_.trusted_proxies));
        const auto scheme = is_trusted(peer_, config_.trusted_proxies) ? view_of(message["X-Forwarded-Proto"]) : "";
        request.site = site_url(view_of(message[http::field::host]), scheme, config_.site);
        return request;
    }

    /// Gives none if the socket has become a WebSocket, or has ended.
    Awaitable<std::optional<HttpResponse>> respond(HttpRequest& request, const HeaderParser& parser) {
        const HttpRoute& route = application_.routes().find(request);
        const std::uint64_t length = parser.content_length().value_or(0);
        const std::uint64_t extra_requests = length > route.longest_body ? 0 : length / max_request_bytes;
        const double cost = route.cost + static_cast<double>(extra_requests);
        if (const auto wait = limits_.requests.charge(request.address, thread_.now(), cost)) {
            co_return retry_later(429, "Too many connections and requests have come from this address.", *wait);
        }
        if (request.path == "/ws" && (request.method == "GET" || request.method == "HEAD")) {
            co_return upgrade(parser.get(), request.address, request.site);
        }
        // A route that takes no body ignores a short one.
        if (const std::size_t longest = route.longest_body > 0 ? route.longest_body : max_request_bytes;
            length > longest) {
            co_return refuse_body(413,
                                  fmt::format("The body has {} bytes, and may have {}.", length, route.longest_body));
        }
        if (route.longest_body == 0) co_return co_await await_handler(thread_.executor(), route.handler(request));
        if (parser.chunked()) co_return refuse_body(411, "A body needs a Content-Length.");

        const bool is_long = length > max_request_bytes;
        const std::optional<Tickets::Ticket> ticket =
            is_long ? limits_.long_bodies.try_take(request.address) : std::nullopt;
        if (is_long && !ticket) {
            co_return retry_later(503, "Too many files are being sent just now.", std::chrono::seconds(2));
        }
        const bool has_come = co_await read_body(request, parser);
        if (!has_come) co_return std::nullopt;
        co_return co_await await_handler(thread_.executor(), route.handler(request));
    }

    Awaitable<bool> read_body(HttpRequest& request, const HeaderParser& parser) {
        NetError error;
        stream_.expires_after(config_.handshake_limit);
        if (parser.get().version() >= 11 && fold_typed(request.header("expect")) == "100-continue") {
            constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
            co_await asio::async_write(stream_, asio::buffer(go_on), noting(error));
        }
        request.body.resize(parser.content_length().value_or(0));
        asio::mutable_buffer rest = asio::buffer(request.body);
        rest += asio::buffer_copy(rest, input_.data());
        while (!error && rest.size() > 0) rest += co_await stream_.async_read_some(rest, noting(error));
        co_return !error;
    }

    std::optional<HttpResponse> upgrade(const UpgradeRequest& request, const std::string& address,
                                        const std::string& site) {
        constexpr Millis a_while = std::chrono::seconds(5);
        if (!beast::websocket::is_upgrade(request)) {
            HttpResponse refusal = text_response(426, "This address is for WebSocket clients.");
            refusal.headers.emplace_back("Upgrade", "websocket");
            return refusal;
        }
        const std::string_view host = view_of(request[http::field::host]);
        if (request.count(http::field::origin) > 0 &&
            !is_origin_allowed(view_of(request[http::field::origin]), host, config_.site)) {
            return text_response(403, "Pages from that origin may not connect; see --allow-origin.");
        }
        if (thread_.is_closing()) return retry_later(503, "The server is stopping.", a_while);
        const Limits& limits = config_.limits;
        if (limits.connections > 0 && application_.router().open_connections() >= limits.connections) {
            return retry_later(
                503, fmt::format("The server is full: it holds its limit of {} connections.", limits.connections),
                a_while);
        }
        auto claim = limits_.sockets.try_claim(address, thread_.now());
        if (!claim) {
            return retry_later(429, fmt::format("One address may have {} WebSockets open.", limits.sockets_per_address),
                               a_while);
        }
        std::make_shared<WebSocket>(thread_, stream_.release_socket())
            ->open(application_.router(), request, std::move(*claim), site);
        return std::nullopt;
    }

    NetworkThread& thread_;
    const NetConfig& config_;
    Application& application_;
    HttpLimits& limits_;
    beast::basic_stream<asio::ip::tcp, Executor> stream_;
    beast::flat_buffer input_;
    IpAddress peer_;
    std::optional<AddressQuota::Claim> claim_;
};

}  // namespace

void serve_http(NetworkThread& thread, Application& application, HttpLimits& limits, Socket socket) {
    NetError error;
    std::ignore = socket.set_option(asio::ip::tcp::no_delay(true), error);
    const auto endpoint = socket.remote_endpoint(error);
    const auto peer = parse_ip_address(endpoint.address().to_string());
    if (error || !peer) return;
    // A proxy's sockets belong to many clients, and whose is not known before the headers.
    std::optional<AddressQuota::Claim> claim;
    if (!is_trusted(*peer, thread.config().trusted_proxies)) {
        claim = limits.handshakes.try_claim(limit_key(*peer), thread.now());
        if (!claim) return;
    }
    asio::co_spawn(thread.executor(),
                   HttpSession::run(std::make_unique<HttpSession>(thread, application, limits, std::move(socket), *peer,
                                                                  std::move(claim))),
                   asio::detached);
}

}  // namespace inarow::net
