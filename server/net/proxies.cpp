#include "server/net/proxies.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

#include "server/log/text.hpp"

namespace match3::server {
namespace {

using Ip = std::array<std::uint8_t, 16>;

bool is_ipv6(std::string_view text) {
    return text.find(':') != std::string_view::npos;
}

std::optional<Ip> parse_ip(const std::string& text) {
    Ip ip{};
    const std::string mapped = is_ipv6(text) ? text : "::ffff:" + text;
    return inet_pton(AF_INET6, mapped.c_str(), ip.data()) == 1 ? std::optional(ip) : std::nullopt;
}

}  // namespace

std::optional<TrustedProxies> TrustedProxies::parse(std::string_view list) {
    TrustedProxies proxies;
    for (const std::string& word : split_list(list)) {
        const std::size_t slash = word.find('/');
        const auto ip = parse_ip(word.substr(0, slash));
        const int all_bits = is_ipv6(word) ? 128 : 32;
        int bits = all_bits;
        if (slash != std::string::npos) {
            const auto [end, error] = std::from_chars(word.data() + slash + 1, word.data() + word.size(), bits);
            if (error != std::errc() || *end != '\0') return std::nullopt;
        }
        if (!ip || bits < 0 || bits > all_bits) return std::nullopt;
        proxies.ranges_.push_back({*ip, 128 - all_bits + bits});
    }
    return proxies;
}

bool TrustedProxies::trusts(const std::string& address) const {
    const auto ip = parse_ip(address);
    return ip && std::any_of(ranges_.begin(), ranges_.end(), [&](const Range& range) {
               for (int bit = 0; bit < range.prefix_bits; ++bit) {
                   if ((((*ip)[bit / 8] ^ range.address[bit / 8]) & (0x80 >> bit % 8)) != 0) return false;
               }
               return true;
           });
}

std::string TrustedProxies::client_of(std::string peer, std::string_view forwarded_for) const {
    if (ranges_.empty()) return peer;
    const std::vector<std::string> hops = split_list(forwarded_for);
    for (auto hop = hops.rbegin(); hop != hops.rend() && trusts(peer) && parse_ip(*hop); ++hop) peer = *hop;
    return peer;
}

std::string subscriber_of(const std::string& address) {
    auto ip = parse_ip(address.substr(0, address.find('%')));
    if (!ip) return address;
    constexpr Ip mapped{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
    const bool ipv4 = std::equal(mapped.begin(), mapped.begin() + 12, ip->begin());
    if (!ipv4) std::fill(ip->begin() + 8, ip->end(), 0);
    std::array<char, INET6_ADDRSTRLEN> text{};
    return inet_ntop(ipv4 ? AF_INET : AF_INET6, ip->data() + (ipv4 ? 12 : 0), text.data(), text.size());
}

}  // namespace match3::server
