#pragma once

// The PostgreSQL driver. No message of it holds any part of a password, and no call waits without a deadline.

#include <chrono>
#include <optional>

#include "server/db/database.hpp"

namespace match3::server {

class PostgresServer;

[[nodiscard]] bool looks_like_postgres_url(std::string_view text);

/// What the text should have been, unless it is a URL that libpq can read without ambiguity.
[[nodiscard]] std::optional<std::string> check_postgres_url(const std::string& url);

/// For a tool, a start or a migration, whose statements may be slow. It connects at once, and throws `Unreachable` if
/// a later try might succeed.
[[nodiscard]] std::unique_ptr<Database> open_postgres(const std::string& url);

/// The connections of a running node. Each connects for its first transaction, and again whenever it has been lost.
class PostgresConnections {
public:
    explicit PostgresConnections(std::string url);

    [[nodiscard]] std::unique_ptr<Database> open() const;
    /// For the connection that is in constant use for brief work, and so is the first to notice a server that hangs or
    /// takes no more writes. All the others then leave that server too. None goes to another server, or to a restarted
    /// one, until a transaction of the lookout has failed and it has connected again.
    [[nodiscard]] std::unique_ptr<Database> open_lookout(std::chrono::milliseconds patience) const;

private:
    std::shared_ptr<PostgresServer> server_;
};

}  // namespace match3::server
