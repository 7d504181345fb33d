#include "server/app/node_address.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <sstream>

#include "server/db/postgres_route.hpp"

namespace match3::server {
namespace {

struct OwnAddress {
    std::string interface;
    std::string host;
    bool is_ipv6 = false;
};

/// Those that another machine might reach: not loopback, and not for one link only.
std::vector<OwnAddress> own_addresses() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) throw std::runtime_error("cannot list this machine's addresses; set node-listen");
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> list(first, freeifaddrs);
    std::vector<OwnAddress> found;
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        if (each->ifa_addr == nullptr || (each->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP) continue;
        const bool is_ipv6 = each->ifa_addr->sa_family == AF_INET6;
        const socklen_t size = is_ipv6 ? sizeof(sockaddr_in6) : sizeof(sockaddr_in);
        std::array<char, NI_MAXHOST> text{};
        if (getnameinfo(each->ifa_addr, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST) != 0) continue;
        const std::string host = text.data();
        if (!host.starts_with("169.254.") && !host.starts_with("fe80:"))
            found.push_back({each->ifa_name, host, is_ipv6});
    }
    return found;
}

std::string interface_of_default_route() {
    std::ifstream routes("/proc/self/net/route");
    for (std::string line; std::getline(routes, line);) {
        std::string interface;
        std::string destination;
        if (std::istringstream(line) >> interface >> destination && destination == "00000000") return interface;
    }
    return {};
}

/// Other nodes reach the database too, so the way there is the best guess at a network that all of them share.
std::string host_for_other_nodes(const std::string& database) {
    const PostgresRoute route = route_to_postgres(database);
    if (!route.own_host.empty()) return route.own_host;
    const std::vector<OwnAddress> addresses =
        route.serves_only_this_machine ? std::vector<OwnAddress>() : own_addresses();
    const auto rank = [&, usual = interface_of_default_route()](const OwnAddress& address) {
        return std::tuple(address.host != route.seen_as, address.is_ipv6, address.interface != usual);
    };
    return addresses.empty() ? "127.0.0.1" : std::ranges::min(addresses, {}, rank).host;
}

}  // namespace

Address listen_for_links(const Settings& settings, Network& network, const LinkKey& key, LinkHandler& handler) {
    Address own = settings.node_listen;
    if (own.host.empty()) own.host = host_for_other_nodes(settings.database);
    own.port = network.listen_for_links(own, key, handler);
    const Address& told = settings.node_address;
    if (!told.host.empty()) return {told.host, told.port != 0 ? told.port : own.port};
    if (own.host == "0.0.0.0" || own.host == "::") own.host = host_for_other_nodes(settings.database);
    return own;
}

}  // namespace match3::server
