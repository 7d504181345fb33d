#pragma once

#include <string>

namespace match3::server {

/// How a connection from this machine gets to PostgreSQL.
struct PostgresRoute {
    /// Our end's address. It is empty for loopback and Unix sockets, and only then are the other two known.
    std::string own_host;
    /// The address that the server sees it come from, by way of any pooler or proxy.
    std::string seen_as;
    /// Nothing is in between, and the server listens on no other address than loopback.
    bool serves_only_this_machine = false;
};

/// Throws as `open_postgres` does.
[[nodiscard]] PostgresRoute route_to_postgres(const std::string& url);

}  // namespace match3::server
