// Where a server is, as people write it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace inarow {

struct ServerAddress {
    bool tls = false;
    std::string host = "127.0.0.1";  ///< In lower case; an IPv6 address has no brackets.
    std::uint16_t port = 8080;
    std::string path = "/ws";

    bool operator==(const ServerAddress&) const = default;
};

/// Reads `host`, `host:port`, `[::1]:port`, or an http, https, ws or wss URL. The port defaults to 8080 without a
/// scheme, and to the scheme's own with one. A path that does not end in /ws is a prefix, and gets it; a query and a
/// fragment are dropped. Throws std::invalid_argument with a sentence that names the cause.
ServerAddress parse_address(std::string_view text);

/// As in a Host header: "example.org", "[::1]:8080".
std::string authority(const ServerAddress& address);

/// "ws://127.0.0.1:8080/ws"
std::string to_string(const ServerAddress& address);

}  // namespace inarow
