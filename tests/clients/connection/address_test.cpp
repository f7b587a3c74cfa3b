#include "clients/connection/address.hpp"

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

namespace inarow::connection {
namespace {

TEST(Address, IsReadAsPeopleWriteIt) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"example.org", "ws://example.org:8080/ws"},
        {" Example.ORG:9000 \r\n", "ws://example.org:9000/ws"},
        {"１２７．０．０．１：９０", "ws://127.0.0.1:90/ws"},
        {"http://example.org", "ws://example.org/ws"},
        {"HTTPS://example.org/", "wss://example.org/ws"},
        {"wss://example.org:443/ws/", "wss://example.org/ws"},
        {"wss://example.org:80", "wss://example.org:80/ws"},
        {"https://example.org/Play/Here/", "wss://example.org/Play/Here/ws"},
        {"example.org:81/news", "ws://example.org:81/news/ws"},
        {"http://example.org:8080/?room=abc#top", "ws://example.org:8080/ws"},
        {"::1", "ws://[::1]:8080/ws"},
        {"[2001:DB8::1]:99", "ws://[2001:db8::1]:99/ws"},
        {"wss://[::1]/a", "wss://[::1]/a/ws"},
        {"fe80::1%eth0", "ws://[fe80::1%eth0]:8080/ws"},
        {"10.0.0.1.example.org:81", "ws://10.0.0.1.example.org:81/ws"},
        {"3com_lab.example", "ws://3com_lab.example:8080/ws"},
        {"a/caf%C3%A9", "ws://a:8080/caf%C3%A9/ws"},
    };
    for (const auto& [typed, url] : cases) {
        EXPECT_EQ(to_string(parse_address(typed)), url) << typed;
        EXPECT_EQ(parse_address(url), parse_address(typed)) << typed;
    }
}

TEST(Address, ARefusalNamesTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "no host"},        {"ws://", "no host"},      {":8080", "no host"},     {"ftp://a", "scheme"},
        {"a:", "port"},         {"a:0", "port"},           {"a:65536", "port"},      {"a:-1", "port"},
        {"a:80000", "port"},    {"a:4294967376", "port"},  {"a%20b", "host name"},   {"a:80x", "port"},
        {"[::1", "IP address"}, {"[a.b]:1", "IP address"}, {"[::1]x", "IP address"}, {"me@a", "host name"},
        {"a b", "host name"},   {"a/x\r\nY: z", "path"},
    };
    for (const auto& [typed, cause] : cases) {
        try {
            ADD_FAILURE() << typed << " gave " << to_string(parse_address(typed));
        } catch (const std::invalid_argument& error) {
            const std::string text = error.what();
            EXPECT_NE(text.find(cause), std::string::npos) << text;
            EXPECT_EQ(text.find('\n'), std::string::npos) << text;
        }
    }
}

}  // namespace
}  // namespace inarow::connection
