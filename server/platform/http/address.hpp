// Whose request it is, as far as the limits go.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace inarow {

/// IPv4 is held in its IPv6-mapped form.
struct IpAddress {
    std::array<std::uint8_t, 16> bytes{};
    bool operator==(const IpAddress&) const = default;
};

/// Takes what proxies write, too: "[::1]:4711" and "192.0.2.1:4711".
std::optional<IpAddress> parse_ip_address(std::string_view text);

struct IpRange {
    IpAddress first;
    int bits = 128;

    [[nodiscard]] bool contains(const IpAddress& address) const;
};

/// An address, or "10.0.0.0/8".
std::optional<IpRange> parse_ip_range(std::string_view text);

bool is_trusted(const IpAddress& address, std::span<const IpRange> proxies);

/// The nearest hop that is no trusted proxy. Whatever stands left of it in X-Forwarded-For is its own claim.
IpAddress client_address(const IpAddress& peer, std::string_view forwarded_for, std::span<const IpRange> proxies);

/// What limits count by: an IPv4 address, or an IPv6 /64, since one machine may use all of that.
std::string limit_key(const IpAddress& address);

}  // namespace inarow
