#include <gtest/gtest.h>

#include "server/messages/json.hpp"
#include "server/net/origins.hpp"
#include "server/net/proxies.hpp"

namespace match3::server {
namespace {

TEST(Proxies, OnlyATrustedOnesWordCounts) {
    const auto proxies = TrustedProxies::parse("10.0.0.0/9, 127.0.0.1 fd00::/8").value();
    EXPECT_EQ(proxies.client_of("10.127.0.1", "198.51.100.1, 192.0.2.7,127.0.0.1"), "192.0.2.7");
    EXPECT_EQ(proxies.client_of("::ffff:127.0.0.1", "2001:db8::1"), "2001:db8::1");
    EXPECT_EQ(proxies.client_of("fdff::1", "192.0.2.7"), "192.0.2.7");
    EXPECT_EQ(proxies.client_of("10.128.0.1", "192.0.2.7"), "10.128.0.1");
    EXPECT_EQ(proxies.client_of("127.0.0.1", "192.0.2.7, nonsense"), "127.0.0.1");
    EXPECT_EQ(TrustedProxies().client_of("127.0.0.1", "192.0.2.7"), "127.0.0.1");
    for (const char* list : {"proxy", "10.0.0.0/33", "10.0.0.0/", "10.0.0/8", "::/129", "10.0.0.0/-1"}) {
        EXPECT_FALSE(TrustedProxies::parse(list)) << list;
    }
}

TEST(Proxies, AHopMayHaveAPort) {
    const auto proxies = TrustedProxies::parse("127.0.0.1, 10.1.2.3/8").value();
    EXPECT_EQ(proxies.client_of("127.0.0.1", "203.0.113.7:50123"), "203.0.113.7");
    EXPECT_EQ(proxies.client_of("127.0.0.1", "[2001:db8::1]:50123"), "2001:db8::1");
    EXPECT_EQ(proxies.client_of("127.0.0.1", "[2001:db8::1]"), "2001:db8::1");
    EXPECT_EQ(proxies.client_of("127.0.0.1", "2001:db8::1:443"), "2001:db8::1:443");
    EXPECT_EQ(proxies.client_of("127.0.0.1", "192.0.2.1:1, 203.0.113.7:2, 10.0.0.9:3"), "203.0.113.7");
    for (const char* hop :
         {"203.0.113.7:", "203.0.113.7:65536", "203.0.113.7:http", "[2001:db8::1", "unknown:80", "]"}) {
        EXPECT_EQ(proxies.client_of("127.0.0.1", hop), "127.0.0.1") << hop;
    }
}

TEST(Loopback, IsWhatOnlyThisMachineCanReach) {
    for (const char* host : {"127.0.0.1", "127.0.1.1", "::1", "localhost"}) EXPECT_TRUE(is_loopback(host)) << host;
    for (const char* host : {"0.0.0.0", "::", "192.0.2.7", "example.com"}) EXPECT_FALSE(is_loopback(host)) << host;
}

TEST(Subscriber, IsAnIpv4AddressOrAnIpv6Network) {
    EXPECT_EQ(subscriber_of("192.0.2.7"), "192.0.2.7");
    EXPECT_EQ(subscriber_of("::ffff:192.0.2.7"), "192.0.2.7");
    EXPECT_EQ(subscriber_of("2001:DB8:1:2:3:4:5:6"), "2001:db8:1:2::");
    EXPECT_EQ(subscriber_of("fe80::1%eth0"), "fe80::");
}

TEST(Origins, AreTakenAsPeopleWriteThemAndMatchedWhole) {
    const auto origins = AllowedOrigins::parse("https://Play.Example.com:443/, capacitor://localhost").value();
    EXPECT_TRUE(origins.contains("https://play.example.com"));
    EXPECT_TRUE(origins.contains("capacitor://localhost"));
    for (const char* other : {"http://play.example.com", "https://play.example.com:8443", "null", "",
                              "https://play.example.com.example.net"}) {
        EXPECT_FALSE(origins.contains(other)) << other;
    }
    EXPECT_TRUE(AllowedOrigins::parse("*").value().contains("null"));
    for (const char* list : {"example.com", "https://example.com/game", "https://*example.com", "https://*.",
                             "https://a.*.com", "https://a.com;sandbox", "https://", "://a"}) {
        EXPECT_FALSE(AllowedOrigins::parse(list)) << list;
    }
}

TEST(Origins, MayStandForAPortalsSubdomainsOrASandboxedFrame) {
    const auto origins = AllowedOrigins::parse("https://*.example.com null").value();
    for (const char* own : {"https://a.example.com", "https://a.b.example.com", "null"}) {
        EXPECT_TRUE(origins.contains(own)) << own;
    }
    for (const char* other : {"https://example.com", "https://badexample.com", "http://a.example.com",
                              "https://a.example.com:8443", "https://a.example.com.example.net"}) {
        EXPECT_FALSE(origins.contains(other)) << other;
    }
}

TEST(Origins, TheServersOwnIsKnownByItsHost) {
    EXPECT_TRUE(is_same_site("http://192.0.2.7:8080", "192.0.2.7:8080"));
    EXPECT_TRUE(is_same_site("https://example.com:8443", "Example.com"));
    EXPECT_TRUE(is_same_site("https://example.com", "example.com:443"));
    EXPECT_TRUE(is_same_site("http://[::1]:8080", "[::1]"));
    EXPECT_FALSE(is_same_site("http://localhost:3000", "localhost:8080"));
    EXPECT_FALSE(is_same_site("https://a.example.com", "example.com"));
    EXPECT_FALSE(is_same_site("null", ""));
}

TEST(JsonDepth, CountsNestingButNotBracketsInText) {
    EXPECT_EQ(check_json_depth(R"({"a": [{}, {}], "b": "[[[\"[[[", 'c': '"[[['})", 3), std::nullopt);
    EXPECT_EQ(check_json_depth(R"({"a\\": [{"b": []}]})", 3), "the JSON is nested more than 3 deep");
}

}  // namespace
}  // namespace match3::server
