#include "server/platform/net/http_client.hpp"

#include <stdexcept>

#include <boost/asio/connect.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <fmt/format.h>

#include "server/platform/net/asio.hpp"

namespace inarow::net {
namespace {

std::string host_to_call(const NetConfig& config) {
    return config.host == "0.0.0.0" ? "127.0.0.1" : config.host == "::" ? "::1" : config.host;
}

/// Gives the whole response to a request that asks for the connection to be closed.
std::string round_trip(const NetConfig& config, std::string_view request, Millis time_limit) {
    constexpr std::size_t longest_response = 64 << 10;
    const std::string host = host_to_call(config);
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
    io.run_for(time_limit);
    if (response.find("\r\nServer: inarow\r\n") == std::string::npos) {
        throw std::runtime_error(fmt::format("no inarow server answers on {} port {}", host, config.port));
    }
    return response;
}

}  // namespace

std::string post(const NetConfig& config, std::string_view path, std::string_view secret, std::string_view json) {
    const std::string request = fmt::format(
        "POST {} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer {}\r\n"
        "Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{}",
        path, secret, json.size(), json);
    const std::string response = round_trip(config, request, std::chrono::seconds(60));
    constexpr std::string_view blank_line = "\r\n\r\n";
    const std::size_t end_of_header = response.find(blank_line);
    return end_of_header == std::string::npos ? "" : response.substr(end_of_header + blank_line.size());
}

void check_health(const NetConfig& config) {
    const std::string response = round_trip(
        config, "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n", std::chrono::seconds(3));
    if (!response.starts_with("HTTP/1.1 200")) {
        throw std::runtime_error(fmt::format("the server on {} port {} says {}", host_to_call(config), config.port,
                                             response.substr(0, response.find('\r'))));
    }
}

}  // namespace inarow::net
