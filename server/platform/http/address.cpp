#include "server/platform/http/address.hpp"

#include <algorithm>
#include <charconv>

#include <arpa/inet.h>

#include "protocol/text.hpp"

namespace inarow {
namespace {

constexpr IpRange ipv4_range{{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF}}, 96};
constexpr std::size_t ipv4_offset = 12;

}  // namespace

std::optional<IpAddress> parse_ip_address(std::string_view text) {
    text = trim_spaces(text);
    if (text.starts_with('[')) {
        text = text.substr(1, text.find(']') - 1);
    } else if (std::ranges::count(text, ':') == 1) {
        text = text.substr(0, text.find(':'));
    }
    const std::string bare(text.substr(0, text.find('%')));
    IpAddress address = ipv4_range.first;
    if (::inet_pton(AF_INET, bare.c_str(), &address.bytes[ipv4_offset]) == 1) return address;
    if (::inet_pton(AF_INET6, bare.c_str(), address.bytes.data()) == 1) return address;
    return std::nullopt;
}

bool IpRange::contains(const IpAddress& address) const {
    for (std::size_t index = 0; index < first.bytes.size(); ++index) {
        const int ignored = 8 - std::clamp(bits - static_cast<int>(8 * index), 0, 8);
        if ((first.bytes[index] ^ address.bytes[index]) >> ignored != 0) return false;
    }
    return true;
}

std::optional<IpRange> parse_ip_range(std::string_view text) {
    text = trim_spaces(text);
    const std::size_t slash = text.find('/');
    const auto address = parse_ip_address(text.substr(0, slash));
    if (!address) return std::nullopt;
    if (slash == std::string_view::npos) return IpRange{*address};
    std::uint8_t written = 0;
    const auto [end, error] = std::from_chars(text.data() + slash + 1, text.data() + text.size(), written);
    const int bits = written + (text.find(':') == std::string_view::npos ? ipv4_range.bits : 0);
    if (error != std::errc{} || end != text.data() + text.size() || bits > 128) return std::nullopt;
    return IpRange{*address, bits};
}

bool is_trusted(const IpAddress& address, std::span<const IpRange> proxies) {
    return std::ranges::any_of(proxies, [&](const IpRange& range) { return range.contains(address); });
}

IpAddress client_address(const IpAddress& peer, std::string_view forwarded_for, std::span<const IpRange> proxies) {
    IpAddress nearest = peer;
    while (!forwarded_for.empty() && is_trusted(nearest, proxies)) {
        const std::size_t comma = forwarded_for.rfind(',');
        const bool is_first = comma == std::string_view::npos;
        const auto hop = parse_ip_address(is_first ? forwarded_for : forwarded_for.substr(comma + 1));
        if (!hop) break;
        nearest = *hop;
        forwarded_for = forwarded_for.substr(0, is_first ? 0 : comma);
    }
    return nearest;
}

std::string limit_key(const IpAddress& address) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (ipv4_range.contains(address))
        return ::inet_ntop(AF_INET, &address.bytes[ipv4_offset], text.data(), text.size());
    IpAddress network;
    std::copy_n(address.bytes.begin(), 8, network.bytes.begin());
    return std::string(::inet_ntop(AF_INET6, network.bytes.data(), text.data(), text.size())) + "/64";
}

}  // namespace inarow
