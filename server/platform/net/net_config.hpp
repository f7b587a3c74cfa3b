#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "protocol/terms.hpp"
#include "server/platform/http/address.hpp"
#include "server/platform/http/origin.hpp"
#include "server/platform/limits/limits.hpp"

namespace inarow::net {

struct NetConfig {
    std::string host = "127.0.0.1";
    std::uint16_t port = 8080;
    std::size_t threads = 1;
    Millis ping_after = std::chrono::seconds(20);  ///< A connection is dropped after three times this.
    Millis handshake_limit = std::chrono::seconds(10);
    std::vector<IpRange> trusted_proxies;
    SitePolicy site;
    Limits limits;
};

inline constexpr std::size_t max_unread_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_unread_bytes_in_all = std::size_t{256} << 20;

}  // namespace inarow::net
