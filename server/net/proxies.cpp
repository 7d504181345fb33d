#include "server/net/proxies.hpp"

#include <algorithm>
#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/network_v6.hpp>

#include "server/log/text.hpp"
#include "server/net/network.hpp"

namespace match3::server {
namespace {

namespace ip = boost::asio::ip;

// Everything here is IPv6, with IPv4 mapped into its last 32 bits, as a socket that takes both reports it.
constexpr unsigned short bits_before_ipv4 = 96;
constexpr unsigned short address_bits = 128;
constexpr unsigned short subscriber_bits = 64;

ip::address_v6 mapped(const ip::address_v4& address) {
    return ip::make_address_v6(ip::v4_mapped, address);
}

std::optional<ip::address_v6> parse_ip(std::string_view text) {
    boost::system::error_code error;
    const ip::address address = ip::make_address(text.substr(0, text.find('%')), error);
    if (error) return std::nullopt;
    return address.is_v4() ? mapped(address.to_v4()) : address.to_v6();
}

std::optional<ip::network_v6> parse_network(const std::string& text) {
    if (text.find('/') == std::string::npos) {
        const auto address = parse_ip(text);
        return address ? std::optional(ip::network_v6(*address, address_bits)) : std::nullopt;
    }
    boost::system::error_code error;
    if (const ip::network_v4 network = ip::make_network_v4(text, error); !error) {
        return ip::network_v6(mapped(network.address()),
                              static_cast<unsigned short>(bits_before_ipv4 + network.prefix_length()));
    }
    const ip::network_v6 network = ip::make_network_v6(text, error);
    return error ? std::nullopt : std::optional(network);
}

/// Some proxies add the client's port to its address, and then put an IPv6 one in brackets.
std::optional<std::string> address_in_hop(const std::string& hop) {
    if (parse_ip(hop)) return hop;
    const auto endpoint = parse_address(hop.ends_with(']') ? hop + ":0" : hop);
    return endpoint && parse_ip(endpoint->host) ? std::optional(endpoint->host) : std::nullopt;
}

}  // namespace

struct TrustedProxies::Networks : std::vector<ip::network_v6> {};

std::optional<TrustedProxies> TrustedProxies::parse(std::string_view list) {
    Networks networks;
    for (const std::string& word : split_list(list)) {
        const auto network = parse_network(word);
        if (!network) return std::nullopt;
        networks.push_back(network->canonical());
    }
    TrustedProxies proxies;
    if (!networks.empty()) proxies.networks_ = std::make_shared<const Networks>(std::move(networks));
    return proxies;
}

bool TrustedProxies::trusts(const std::string& address) const {
    const auto asked = networks_ ? parse_ip(address) : std::nullopt;
    return asked && std::any_of(networks_->begin(), networks_->end(), [&](const ip::network_v6& network) {
               return ip::network_v6(*asked, network.prefix_length()).canonical() == network;
           });
}

std::string TrustedProxies::client_of(std::string peer, std::string_view forwarded_for) const {
    if (!networks_) return peer;
    const std::vector<std::string> hops = split_list(forwarded_for);
    for (auto hop = hops.rbegin(); hop != hops.rend() && trusts(peer); ++hop) {
        const auto address = address_in_hop(*hop);
        if (!address) break;
        peer = *address;
    }
    return peer;
}

std::string subscriber_of(const std::string& address) {
    const auto parsed = parse_ip(address);
    if (!parsed) return address;
    if (parsed->is_v4_mapped()) return ip::make_address_v4(ip::v4_mapped, *parsed).to_string();
    return ip::network_v6(*parsed, subscriber_bits).network().to_string();
}

bool is_loopback(const std::string& host) {
    const auto address = parse_ip(host);
    if (!address) return host == "localhost";
    return address->is_v4_mapped() ? ip::make_address_v4(ip::v4_mapped, *address).is_loopback()
                                   : address->is_loopback();
}

}  // namespace match3::server
