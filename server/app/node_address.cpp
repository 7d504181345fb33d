#include "server/app/node_address.hpp"

#include "server/db/postgres.hpp"

namespace match3::server {

Address listen_for_links(const Settings& settings, Network& network, const LinkKey& key, LinkHandler& handler) {
    Address own = settings.node_listen;
    if (own.host.empty()) own.host = address_towards_postgres(settings.database);
    own.port = network.listen_for_links(own, key, handler);
    if (own.host == "0.0.0.0" || own.host == "::") own.host = address_towards_postgres(settings.database);
    const Address& told = settings.node_address;
    return told.host.empty() ? own : Address{told.host, told.port != 0 ? told.port : own.port};
}

}  // namespace match3::server
