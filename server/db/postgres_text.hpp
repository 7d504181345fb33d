#pragma once

// The store's SQL and values as PostgreSQL reads and writes them.

#include "server/db/database.hpp"

namespace match3::server {

/// Of a script that may declare tables.
[[nodiscard]] std::string in_postgres_words(std::string script);

/// With its "/*lock ...*/" made part of it.
[[nodiscard]] std::string with_lock(std::string statement);

[[nodiscard]] std::string read_bytea(const char* text);

}  // namespace match3::server
