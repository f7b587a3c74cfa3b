#include "clients/connection/address.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include <boost/url/authority_view.hpp>
#include <boost/url/ipv6_address.hpp>
#include <boost/url/parse_path.hpp>
#include <fmt/format.h>

#include "protocol/text.hpp"

namespace inarow::connection {
namespace {

namespace urls = boost::urls;

std::uint16_t scheme_port(bool tls) {
    return tls ? 443 : 80;
}

void read_scheme(const std::string& scheme, ServerAddress& address) {
    address.tls = scheme == "wss" || scheme == "https";
    if (!address.tls && scheme != "ws" && scheme != "http") {
        throw std::invalid_argument("the scheme must be ws, wss, http or https");
    }
    address.port = scheme_port(address.tls);
}

void read_authority(std::string text, ServerAddress& address) {
    // A URL has no place for the zone of a link-local IPv6 address, as in fe80::1%eth0.
    const auto percent = std::min(text.find('%'), text.size());
    const auto zone = text.substr(percent, text.find(']', percent) - percent);
    text.erase(percent, zone.size());
    if (urls::parse_ipv6_address(text)) text = "[" + text + "]";
    // Boost.URL fails on a name that starts like an IPv4 address, unless its first digit is percent-encoded.
    if (text.find_first_of("0123456789") == 0) text.insert(0, "%3");

    const auto parsed = urls::parse_authority(text);
    if (!parsed || parsed->has_userinfo() || (!zone.empty() && parsed->host_type() != urls::host_type::ipv6)) {
        throw std::invalid_argument("give a host name or an IP address, then any port, as in a.org:80 or [::1]:80");
    }
    address.host = parsed->host_address() + zone;
    if (address.host.empty()) throw std::invalid_argument("it has no host");
    if (!parsed->has_port()) return;
    // Boost 1.81's own port_number() wraps around.
    const std::string port(parsed->port());
    const auto read = std::from_chars(port.data(), port.data() + port.size(), address.port);
    if (read.ec != std::errc{} || address.port == 0) {
        throw std::invalid_argument("the port must be a number from 1 to 65535");
    }
}

std::string read_path(std::string_view text) {
    text = text.substr(0, text.find_first_of("?#"));
    const std::string path(text.substr(0, text.find_last_not_of("/ \t\r\n") + 1));
    if (!urls::parse_path(path)) {
        throw std::invalid_argument("spaces and other special characters in the path must be percent-encoded");
    }
    return path.ends_with("/ws") ? path : path + "/ws";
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

}  // namespace inarow::connection
