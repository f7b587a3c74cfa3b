#include <stdexcept>

#include <boost/asio/connect.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <fmt/format.h>

#include "server/platform/net/asio.hpp"
#include "server/platform/net/server.hpp"

namespace inarow::net {

void check_health(const NetConfig& config) {
    constexpr std::string_view request = "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    constexpr std::size_t longest_response = 4096;
    const std::string host = config.host == "0.0.0.0" ? "127.0.0.1" : config.host == "::" ? "::1" : config.host;
    asio::io_context io(1);
    Socket socket(io);
    std::string response;
    NetError error;
    const auto endpoints = asio::ip::tcp::resolver(io).resolve(host, std::to_string(config.port), error);
    asio::async_connect(socket, endpoints, [&](NetError failure, const auto&) {
        if (!failure) asio::write(socket, asio::buffer(request), failure);
        if (failure) return;
        asio::async_read(socket, asio::dynamic_buffer(response, longest_response), [](NetError, std::size_t) {});
    });
    io.run_for(std::chrono::seconds(3));

    const std::string where = fmt::format("{} port {}", host, config.port);
    if (response.find("\r\nServer: inarow\r\n") == std::string::npos) {
        throw std::runtime_error(fmt::format("no inarow server answers on {}", where));
    }
    if (!response.starts_with("HTTP/1.1 200")) {
        throw std::runtime_error(
            fmt::format("the server on {} says {}", where, response.substr(0, response.find('\r'))));
    }
}

}  // namespace inarow::net
