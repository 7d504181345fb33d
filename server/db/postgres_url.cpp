#include "server/db/postgres_url.hpp"

#include <libpq-fe.h>
#include <openssl/x509.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cstdlib>
#include <filesystem>

#include "server/db/postgres.hpp"

namespace match3::server {
namespace {

/// Takes over what libpq has allocated.
PostgresParameters read_options(PQconninfoOption* options) {
    PostgresParameters parameters;
    for (const PQconninfoOption* option = options; option->keyword != nullptr; ++option) {
        if (option->val != nullptr) parameters[option->keyword] = option->val;
    }
    PQconninfoFree(options);
    return parameters;
}

std::optional<PostgresParameters> parse(const std::string& url) {
    if (!looks_like_postgres_url(url)) return std::nullopt;
    // libpq would take a part of such a password for a host or a port, and quote it in its errors.
    const std::size_t at = url.rfind('@');
    if (at != std::string::npos && url.find_first_of("@/?", url.find("//") + 2) != at) return std::nullopt;
    PQconninfoOption* options = PQconninfoParse(url.c_str(), nullptr);
    if (options == nullptr) return std::nullopt;
    PostgresParameters given = read_options(options);
    if (given.contains("port") && given["port"].find_first_not_of("0123456789,") != std::string::npos)
        return std::nullopt;
    return given;
}

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// From the URL, or else from libpq's variable.
std::string setting(const PostgresParameters& given, const std::string& keyword, const char* variable_name) {
    const auto found = given.find(keyword);
    return found != given.end() ? found->second : variable(variable_name);
}

bool is_this_machine(const std::string& host) {
    const bool is_socket = host.empty() || host.starts_with('/') || host.starts_with('@');
    const bool is_ipv4_loopback =
        host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos;
    return is_socket || is_ipv4_loopback || host == "::1" || host == "localhost";
}

std::vector<std::string> items_of(const std::string& list) {
    std::vector<std::string> items;
    boost::split(items, list, [](char c) { return c == ','; });
    return items;
}

bool verifies_by_default(const PostgresParameters& given) {
    const auto hosts = items_of(setting(given, "host", "PGHOST") + ',' + setting(given, "hostaddr", "PGHOSTADDR"));
    return setting(given, "sslmode", "PGSSLMODE").empty() && !std::all_of(hosts.begin(), hosts.end(), is_this_machine);
}

/// libpq looks only in the user's own file, and before version 16 cannot be told to trust what the system does.
void trust_the_system(PostgresParameters& parameters) {
    std::error_code ignored;
    if (!setting(parameters, "sslrootcert", "PGSSLROOTCERT").empty()) return;
    if (std::filesystem::exists(variable("HOME") + "/.postgresql/root.crt", ignored)) return;
    const std::string chosen = variable(X509_get_default_cert_file_env());
    parameters["sslrootcert"] = chosen.empty() ? X509_get_default_cert_file() : chosen;
}

}  // namespace

bool looks_like_postgres_url(std::string_view text) {
    return text.starts_with("postgres://") || text.starts_with("postgresql://");
}

std::optional<std::string> check_postgres_url(const std::string& url) {
    if (parse(url)) return std::nullopt;
    return "a URL like postgres://USER:PASSWORD@HOST:PORT/NAME, with the password percent-encoded";
}

PostgresParameters postgres_parameters(const std::string& url) {
    if (const auto expected = check_postgres_url(url)) throw StorageError("its address must be " + *expected);
    PostgresParameters parameters = parse(url).value();
    if (verifies_by_default(parameters)) parameters["sslmode"] = "verify-full";
    if (setting(parameters, "sslmode", "PGSSLMODE") == "verify-full") trust_the_system(parameters);
    parameters["client_encoding"] = "UTF8";
    // Together the first four find a dead link within seconds.
    parameters.insert({{"connect_timeout", "3"},
                       {"keepalives_idle", "5"},
                       {"keepalives_interval", "1"},
                       {"tcp_user_timeout", "10000"},
                       {"fallback_application_name", "match3"},
                       {"target_session_attrs", "read-write"}});
    return parameters;
}

void try_host_last(PostgresParameters& parameters, const std::string& host, const std::string& port) {
    if (!parameters.contains("host") || parameters.contains("hostaddr")) return;
    std::vector<std::string> hosts = items_of(parameters["host"]);
    std::vector<std::string> ports = items_of(setting(parameters, "port", "PGPORT"));
    ports.resize(hosts.size(), std::string(ports.front()));
    for (std::size_t i = 0; i < hosts.size(); ++i) {
        if (hosts[i] != host || (ports[i] != port && !ports[i].empty())) continue;
        for (auto* list : {&hosts, &ports}) std::rotate(list->begin(), list->begin() + 1 + i, list->end());
        break;
    }
    parameters["host"] = boost::join(hosts, ",");
    parameters["port"] = boost::join(ports, ",");
}

bool verifies_tls_by_default(const std::string& url) {
    return verifies_by_default(parse(url).value());
}

}  // namespace match3::server
