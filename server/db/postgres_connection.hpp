#pragma once

#include <libpq-fe.h>

#include <memory>
#include <string>

namespace match3::server {

using PostgresConnection = std::unique_ptr<PGconn, void (*)(PGconn*)>;
using PostgresResult = std::unique_ptr<PGresult, void (*)(PGresult*)>;

/// With the session set up as the driver needs it. Throws `StorageError`.
[[nodiscard]] PostgresConnection connect_to_postgres(const std::string& url);

/// Why the connection has failed, in one line.
[[nodiscard]] std::string problem_of(const PGconn& connection);

}  // namespace match3::server
