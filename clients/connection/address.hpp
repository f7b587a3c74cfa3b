// Reads and writes a server's address.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace inarow::connection {

struct ServerAddress {
    bool tls = false;
    std::string host = "127.0.0.1";  ///< It is in lower case, and an IPv6 address has no brackets.
    std::uint16_t port = 8080;
    std::string path = "/ws";

    bool operator==(const ServerAddress&) const = default;
};

/// Reads `host`, `host:port`, `[::1]:port`, or an http, https, ws or wss URL. The port defaults to 8080 without a
/// scheme, and to the scheme's own with one. A path that does not end in /ws is a prefix, and gets it; a query and a
/// fragment are dropped. Throws std::invalid_argument with a sentence that names the cause.
ServerAddress parse_address(std::string_view text);

/// Returns the value of a Host header: "example.org", "[::1]:8080".
std::string authority(const ServerAddress& address);

/// Returns a URL such as "ws://127.0.0.1:8080/ws".
std::string to_string(const ServerAddress& address);

}  // namespace inarow::connection
