#pragma once

// The PostgreSQL driver. No message of it holds any part of a password.

#include <optional>

#include "server/db/database.hpp"

namespace match3::server {

[[nodiscard]] bool looks_like_postgres_url(std::string_view text);

/// What the text should have been, unless it is a URL that libpq can read without ambiguity.
[[nodiscard]] std::optional<std::string> check_postgres_url(const std::string& url);

/// Connects at once, and again for the next transaction whenever the connection has been lost.
[[nodiscard]] std::unique_ptr<Database> open_postgres(const std::string& url);

/// This machine's own address on a connection to the database, which is 127.0.0.1 over a Unix socket.
[[nodiscard]] std::string address_towards_postgres(const std::string& url);

}  // namespace match3::server
