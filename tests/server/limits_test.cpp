#include "server/platform/limits/limits.hpp"

#include <gtest/gtest.h>

#include "server/platform/http/address.hpp"
#include "server/platform/http/origin.hpp"
#include "server/reviews/askers.hpp"

namespace inarow::test::limits_test {
namespace {

using namespace std::chrono_literals;

std::string counted_as(const char* peer, const char* forwarded_for) {
    const std::array proxies{*parse_ip_range("10.0.0.0/8"), *parse_ip_range("::1")};
    return limit_key(client_address(*parse_ip_address(peer), forwarded_for, proxies));
}

TEST(Addresses, ForwardingIsBelievedOnlyFromAProxyAndFromTheRight) {
    EXPECT_EQ(counted_as("192.0.2.1", "198.51.100.7"), "192.0.2.1");
    EXPECT_EQ(counted_as("10.1.2.3", "203.0.113.9, 198.51.100.7:4711 ,10.9.9.9"), "198.51.100.7");
    EXPECT_EQ(counted_as("::ffff:10.1.2.3", "198.51.100.7"), "198.51.100.7");
    EXPECT_EQ(counted_as("10.1.2.3", "198.51.100.7, unknown"), "10.1.2.3");
    EXPECT_EQ(counted_as("::1", "[2001:DB8:1:2:3:4:5:6]:443"), "2001:db8:1:2::/64");
}

TEST(Addresses, ARangeMustBeOne) {
    for (const char* text : {"", "proxy", "10.0.0.0/33", "10.0.0.0/", "::/129", "10.0.0.0/-1", "10.0.0.0/8x"}) {
        EXPECT_FALSE(parse_ip_range(text)) << text;
    }
    EXPECT_TRUE(parse_ip_range("172.16.0.0/12")->contains(*parse_ip_address("172.31.255.255")));
    EXPECT_FALSE(parse_ip_range("172.16.0.0/12")->contains(*parse_ip_address("172.32.0.0")));
}

TEST(Origins, MatchTheHostWithItsPort) {
    const SitePolicy policy{"https://play.example/games", {*parse_origin("http://friend.example:81")}};
    for (const char* origin :
         {"http://here:8080", "HTTPS://HERE:8080", "https://play.example:443", "http://friend.example:81"}) {
        EXPECT_TRUE(is_origin_allowed(origin, "here:8080", policy)) << origin;
    }
    for (const char* origin : {"", "null", "http://here", "http://here:8080.evil.example", "http://play.example"}) {
        EXPECT_FALSE(is_origin_allowed(origin, "here:8080", policy)) << origin;
    }
    EXPECT_EQ(site_url("a\"><b", "", {}), "http://localhost");
}

TEST(Origins, AHostMayBeginWithDigitsOrLikeAnAddress) {
    for (const std::string host :
         {"10.0.0.1.nip.io", "10.0.0.1.nip.io:8080", "10.0.0.1:8080", "9lives.example", "[::1]:81"}) {
        EXPECT_TRUE(is_origin_allowed("http://" + host, host, {})) << host;
        EXPECT_EQ(site_url(host, "", {}), "http://" + host);
    }
    EXPECT_FALSE(is_origin_allowed("http://10.0.0.1.nip.io", "10.0.0.1", {}));
    EXPECT_FALSE(is_origin_allowed("http://x10.0.0.1", "10.0.0.1", {}));
    EXPECT_FALSE(is_origin_allowed("http://here:65616", "here", {})) << "a port does not wrap round to 80";
}

TEST(Buckets, AllowABurstAndThenTheRate) {
    const Instant start = Instant{} + 1h;
    TokenBucket bucket;
    for (int count = 0; count < 200; ++count) ASSERT_FALSE(bucket.take({50, 200}, start));
    EXPECT_EQ(bucket.take({50, 200}, start), 20ms);
    EXPECT_FALSE(bucket.take({50, 200}, start + 20ms));
    EXPECT_EQ(bucket.take({50, 200}, start + 25ms), 15ms);
    EXPECT_FALSE(bucket.take({}, start));
}

TEST(AddressQuotas, AClaimCountsWhileItLivesHoweverManyAddressesPass) {
    AddressQuota quota(1);
    auto claim = quota.try_claim("a", {});
    for (int count = 0; count < 5000; ++count) ASSERT_TRUE(quota.try_claim(std::to_string(count), {}));
    EXPECT_EQ(claim->address(), "a");
    EXPECT_FALSE(quota.has_room("a", {}));
    claim.reset();
    EXPECT_TRUE(quota.has_room("a", {}));
}

TEST(AddressRates, ADebtIsRememberedHoweverManyAddressesPass) {
    const Instant start = Instant{} + 1h;
    AddressRate rate({1, 2});
    EXPECT_FALSE(rate.charge("a", start, 5));
    for (int count = 0; count < 5000; ++count) ASSERT_FALSE(rate.charge(std::to_string(count), start));
    EXPECT_EQ(rate.shortage("a", start), 4s);
    EXPECT_FALSE(rate.charge("a", start + 4s));
}

TEST(AddressRates, TheWholeBurstIsAllowedInWhateverOrderRequestsAreCharged) {
    const Instant start = Instant{} + 1h;
    AddressRate rate({0.1, 50});
    for (int count = 0; count < 50; ++count) ASSERT_FALSE(rate.charge("a", start - Millis{count})) << count;
    EXPECT_EQ(rate.shortage("a", start - 1s), 10s);
}

TEST(AskerRates, AllThatWasLetInTogetherIsPaidFor) {
    const Instant start = Instant{} + 1h;
    const reviews::Asker ann{"ann", "192.0.2.1"};
    reviews::AskerRate seconds({}, {.per_second = 1, .burst = 1}, {.per_second = 2, .burst = 1});
    for (int count = 0; count < 4; ++count) seconds.charge(ann, start, 2);
    EXPECT_THROW(seconds.require(ann, start + 7s, "analyses"), Refusal);
    EXPECT_NO_THROW(seconds.require(ann, start + 8s, "analyses"));
    seconds.charge({"bob", "192.0.2.2"}, start + 8s, 2);
    seconds.charge({"cyd", "192.0.2.2"}, start + 8s, 2);
    EXPECT_THROW(seconds.require({"dan", "192.0.2.2"}, start + 9s, "analyses"), Refusal);
    EXPECT_NO_THROW(seconds.require({"dan", "192.0.2.2"}, start + 10s, "analyses"));
}

}  // namespace
}  // namespace inarow::test::limits_test
