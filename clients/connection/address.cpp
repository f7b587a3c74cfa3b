#include "clients/connection/address.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <stdexcept>

#include <arpa/inet.h>
#include <fmt/core.h>

#include "protocol/text.hpp"

namespace inarow {
namespace {

std::uint16_t scheme_port(bool tls) {
    return tls ? 443 : 80;
}

bool is_ipv6(const std::string& host) {
    in6_addr parsed{};
    return inet_pton(AF_INET6, host.substr(0, host.find('%')).c_str(), &parsed) == 1;
}

bool is_host_name(std::string_view host) {
    return std::ranges::all_of(
        host, [](unsigned char c) { return (c < 0x80 && std::isalnum(c)) || c == '-' || c == '.' || c == '_'; });
}

void read_scheme(const std::string& scheme, ServerAddress& address) {
    address.tls = scheme == "wss" || scheme == "https";
    if (!address.tls && scheme != "ws" && scheme != "http") {
        throw std::invalid_argument("the scheme must be ws, wss, http or https");
    }
    address.port = scheme_port(address.tls);
}

std::uint16_t read_port(std::string_view text) {
    std::uint16_t port = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
    if (error != std::errc{} || end != text.data() + text.size() || port == 0) {
        throw std::invalid_argument("the port must be a number from 1 to 65535");
    }
    return port;
}

void read_authority(const std::string& text, ServerAddress& address) {
    if (is_ipv6(text)) {
        address.host = text;
        return;
    }
    std::size_t host_end = 0;
    if (text.starts_with('[')) {
        const auto bracket = text.find(']');
        address.host = text.substr(1, bracket - 1);
        if (bracket == std::string::npos || !is_ipv6(address.host)) {
            throw std::invalid_argument("the brackets must hold an IPv6 address");
        }
        host_end = bracket + 1;
    } else {
        host_end = std::min(text.find(':'), text.size());
        address.host = text.substr(0, host_end);
        if (address.host.empty()) throw std::invalid_argument("it has no host");
        if (!is_host_name(address.host)) throw std::invalid_argument("a host has only letters, digits, '-' and '.'");
    }
    if (host_end == text.size()) return;
    if (text[host_end] != ':') throw std::invalid_argument("only a port may follow the host");
    address.port = read_port(std::string_view(text).substr(host_end + 1));
}

std::string read_path(std::string_view text) {
    text = text.substr(0, text.find_first_of("?#"));
    text = text.substr(0, text.find_last_not_of("/ \t\r\n") + 1);
    if (std::ranges::any_of(text, [](unsigned char c) { return c <= ' ' || c >= 0x7f; })) {
        throw std::invalid_argument("spaces and other special characters in the path must be percent-encoded");
    }
    return std::string(text) + (text.ends_with("/ws") ? "" : "/ws");
}

}  // namespace

ServerAddress parse_address(std::string_view text) {
    ServerAddress address;
    try {
        std::string_view rest = text;
        if (const auto mark = rest.find("://"); mark != std::string_view::npos && mark < rest.find('/')) {
            read_scheme(fold_typed(rest.substr(0, mark)), address);
            rest.remove_prefix(mark + 3);
        }
        const auto path = std::min(rest.find_first_of("/?#"), rest.size());
        read_authority(fold_typed(rest.substr(0, path)), address);
        address.path = read_path(rest.substr(path));
    } catch (const std::invalid_argument& cause) {
        throw std::invalid_argument(fmt::format("'{}' is not a server address: {}", printable(text), cause.what()));
    }
    return address;
}

std::string authority(const ServerAddress& address) {
    const auto host = address.host.find(':') == std::string::npos ? address.host : "[" + address.host + "]";
    return address.port == scheme_port(address.tls) ? host : fmt::format("{}:{}", host, address.port);
}

std::string to_string(const ServerAddress& address) {
    return fmt::format("{}://{}{}", address.tls ? "wss" : "ws", authority(address), address.path);
}

}  // namespace inarow
