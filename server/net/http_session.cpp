#include "server/net/http_session.hpp"

#include <tuple>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/basic_stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/format.h>

#include "server/http/routes.hpp"
#include "server/net/connection.hpp"
#include "server/service/metrics.hpp"
#include "server/service/service.hpp"

namespace inarow {
namespace {

namespace http = beast::http;

template <class T>
using Awaitable = asio::awaitable<T, Executor>;

auto noting(NetError& error) {
    return asio::redirect_error(asio::use_awaitable_t<Executor>{}, error);
}

std::string_view view_of(beast::string_view text) {
    return {text.data(), text.size()};
}

/// A header that comes in several lines is one list.
std::string list_header(const HttpRequest& request, beast::string_view name) {
    std::string list;
    for (auto [line, end] = request.equal_range(name); line != end; ++line) {
        if (!list.empty()) list += ',';
        list += view_of(line->value());
    }
    return list;
}

http::response<http::string_body> to_message(HttpResponse response, bool head_only, bool keep_alive) {
    http::response<http::string_body> message;
    message.result(response.status);
    message.set(http::field::content_type, std::string(response.content_type));
    message.set("X-Content-Type-Options", "nosniff");
    message.set(http::field::server, "inarow");
    for (const auto& [name, value] : response.headers) message.set(std::string(name), value);
    message.keep_alive(keep_alive);
    if (message.result() != http::status::not_modified) message.content_length(response.body.size());
    if (!head_only) message.body() = std::move(response.body);
    return message;
}

class HttpSession {
public:
    HttpSession(NetworkThread& thread, Socket socket, const IpAddress& peer, std::optional<Admission::Claim> claim)
        : thread_(thread),
          config_(thread.config()),
          service_(thread.worker().service()),
          admission_(service_.admission()),
          stream_(std::move(socket)),
          peer_(peer),
          claim_(std::move(claim)) {}

    static Awaitable<void> run(std::unique_ptr<HttpSession> session) {
        for (bool more = true; more;) more = co_await session->serve_one();
    }

private:
    Awaitable<bool> serve_one() {
        constexpr std::uint32_t longest_header = 16 << 10;
        http::request_parser<http::empty_body> parser;
        parser.header_limit(longest_header);
        NetError error;
        stream_.expires_after(config_.handshake_limit);
        co_await http::async_read_header(stream_, input_, parser, noting(error));
        const bool is_malformed = error.category() == make_error_code(http::error::bad_method).category() &&
                                  error != http::error::end_of_stream && error != http::error::partial_message;
        if (error && !is_malformed) co_return false;

        std::optional<HttpResponse> response;
        if (is_malformed) {
            response = text_response(error == http::error::header_limit ? 431 : 400,
                                     fmt::format("That request cannot be read: {}.", error.message()));
        } else {
            response = co_await respond(parser.get());
        }
        if (!response) co_return false;

        // No route reads a body, so after one the next request cannot be found.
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

    /// None if the socket has become a WebSocket.
    Awaitable<std::optional<HttpResponse>> respond(const HttpRequest& request) {
        const std::string address =
            limit_key(client_address(peer_, list_header(request, "X-Forwarded-For"), config_.trusted_proxies));
        if (const auto wait = admission_.charge(address, Admission::Activity::Visit, thread_.now())) {
            co_return retry_later(429, "Too many connections and requests have come from this address.", *wait);
        }
        Route route = find_route(view_of(request.method_string()), view_of(request.target()),
                                 list_header(request, "If-None-Match"));
        if (const auto* wanted = std::get_if<route::Game>(&route)) {
            const Message answer = co_await look_up(wanted->id);
            co_return game_response(*wanted, answer);
        }
        if (std::holds_alternative<route::WebSocket>(route)) co_return upgrade(request, address);
        if (std::holds_alternative<route::Health>(route)) co_return health();
        if (std::holds_alternative<route::Metrics>(route)) co_return metrics();
        co_return std::get<HttpResponse>(std::move(route));
    }

    [[nodiscard]] HttpResponse health() const {
        return service_.store().is_up() ? text_response(200, "ok")
                                        : text_response(503, "The server cannot store games.");
    }

    [[nodiscard]] HttpResponse metrics() const {
        return {200, "text/plain; version=0.0.4; charset=utf-8", metrics_text(service_, thread_.open_sockets())};
    }

    Awaitable<Message> look_up(GameId game) {
        struct Errand {
            Alarm arrival;
            Message answer;
        };
        const auto errand = std::make_shared<Errand>(Errand{Alarm(thread_.executor()), store_unavailable()});
        Order order{.command = command::Look{}, .arrived = thread_.now()};
        order.answer = [&thread = thread_, awaited = std::weak_ptr(errand)](const Message& answer) {
            thread.post([awaited, answer] {
                if (const auto waiting = awaited.lock()) {
                    waiting->answer = answer;
                    waiting->arrival.cancel();
                }
            });
        };
        thread_.worker().submit(game, std::move(order));
        errand->arrival.expires_after(std::chrono::seconds(10));
        NetError woken;
        co_await errand->arrival.async_wait(noting(woken));
        co_return errand->answer;
    }

    std::optional<HttpResponse> upgrade(const HttpRequest& request, const std::string& address) {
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
        const Limits& limits = admission_.limits();
        if (limits.connections > 0 && thread_.open_sockets() >= limits.connections) {
            return retry_later(
                503, fmt::format("The server is full: it holds its limit of {} connections.", limits.connections),
                a_while);
        }
        auto claim = admission_.try_claim(address, Admission::Holding::Socket, thread_.now());
        if (!claim) {
            return retry_later(429, fmt::format("One address may have {} WebSockets open.", limits.sockets_per_address),
                               a_while);
        }
        const auto scheme = is_trusted(peer_, config_.trusted_proxies) ? view_of(request["X-Forwarded-Proto"]) : "";
        std::make_shared<Connection>(thread_, stream_.release_socket())
            ->open(request, std::move(*claim), site_url(host, scheme, config_.site));
        return std::nullopt;
    }

    NetworkThread& thread_;
    const NetConfig& config_;
    Service& service_;
    Admission& admission_;
    beast::basic_stream<asio::ip::tcp, Executor> stream_;
    beast::flat_buffer input_;
    IpAddress peer_;
    std::optional<Admission::Claim> claim_;
};

}  // namespace

void serve_http(NetworkThread& thread, Socket socket) {
    NetError error;
    std::ignore = socket.set_option(asio::ip::tcp::no_delay(true), error);
    const auto endpoint = socket.remote_endpoint(error);
    const auto peer = parse_ip_address(endpoint.address().to_string());
    if (error || !peer) return;
    // A proxy's sockets belong to many clients, and whose is not known before the headers.
    std::optional<Admission::Claim> claim;
    if (!is_trusted(*peer, thread.config().trusted_proxies)) {
        claim = thread.worker().service().admission().try_claim(limit_key(*peer), Admission::Holding::Handshake,
                                                                thread.now());
        if (!claim) return;
    }
    asio::co_spawn(thread.executor(),
                   HttpSession::run(std::make_unique<HttpSession>(thread, std::move(socket), *peer, std::move(claim))),
                   asio::detached);
}

}  // namespace inarow
