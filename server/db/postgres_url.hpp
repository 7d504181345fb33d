#pragma once

#include <map>
#include <string>

namespace match3::server {

/// libpq's parameters of a connection, by their keywords.
using PostgresParameters = std::map<std::string, std::string>;

/// The URL's own, with ours for what it and libpq's variables leave open. Throws `StorageError` for a bad URL.
[[nodiscard]] PostgresParameters postgres_parameters(const std::string& url);

/// Changes the order in which the hosts are tried.
void try_host_last(PostgresParameters& parameters, const std::string& host, const std::string& port);

/// Whether it is we, and not the URL, who ask for a certificate.
[[nodiscard]] bool verifies_tls_by_default(const std::string& url);

}  // namespace match3::server
