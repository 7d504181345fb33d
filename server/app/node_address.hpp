#pragma once

#include "server/app/settings.hpp"

namespace match3::server {

/// Opens the port for links, and gives the address at which other nodes are to reach it.
[[nodiscard]] Address listen_for_links(const Settings& settings, Network& network, const LinkKey& key,
                                       LinkHandler& handler);

}  // namespace match3::server
