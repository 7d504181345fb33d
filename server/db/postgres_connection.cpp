#include "server/db/postgres_connection.hpp"

#include <netdb.h>

#include <array>

#include "server/db/postgres.hpp"

namespace match3::server {
namespace {

// The URL comes last, so that it can override each of the others. Together they find a dead link within seconds.
constexpr std::array keywords{"connect_timeout",  "keepalives_idle",           "keepalives_interval",
                              "tcp_user_timeout", "fallback_application_name", "target_session_attrs",
                              "dbname",           "client_encoding",           static_cast<const char*>(nullptr)};

constexpr const char* session_settings =
    // A node that is frozen between two statements loses its locks before others would take the wait for a stall.
    "SET idle_in_transaction_session_timeout = 2000;"
    // The same for one that is frozen while it is being sent a long answer.
    "SET tcp_user_timeout = 3000;"
    "SET standard_conforming_strings = on; SET bytea_output = hex;"
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';"
    // Every query has an index. A plan is kept for long, and must not rest on how small a table once was.
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = off;"
    "SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off";

}  // namespace

bool looks_like_postgres_url(std::string_view text) {
    return text.starts_with("postgres://") || text.starts_with("postgresql://");
}

std::optional<std::string> check_postgres_url(const std::string& url) {
    const char* const expected =
        "a URL like postgres://USER:PASSWORD@HOST:PORT/NAME, with the password percent-encoded";
    if (!looks_like_postgres_url(url)) return expected;
    // libpq would take a part of such a password for a host or a port, and quote it in its errors.
    const std::size_t at = url.rfind('@');
    if (at != std::string::npos && url.find_first_of("@/?", url.find("//") + 2) != at) return expected;
    PQconninfoOption* options = PQconninfoParse(url.c_str(), nullptr);
    if (options == nullptr) return expected;
    bool port_is_sound = true;
    for (const PQconninfoOption* option = options; option->keyword != nullptr; ++option) {
        if (option->val == nullptr || std::string_view(option->keyword) != "port") continue;
        port_is_sound = std::string_view(option->val).find_first_not_of("0123456789,") == std::string_view::npos;
    }
    PQconninfoFree(options);
    return port_is_sound ? std::nullopt : std::optional(expected);
}

std::string problem_of(const PGconn& connection) {
    const std::string_view message = PQerrorMessage(&connection);
    return std::string(message.substr(0, message.find('\n')));
}

PostgresConnection connect_to_postgres(const std::string& url) {
    if (const auto expected = check_postgres_url(url)) throw StorageError("its address must be " + *expected);
    const std::array<const char*, keywords.size()> values{"3",          "5",         "1",    "10000", "match3",
                                                          "read-write", url.c_str(), "UTF8", nullptr};
    PostgresConnection connection(PQconnectdbParams(keywords.data(), values.data(), 1), PQfinish);
    if (PQstatus(connection.get()) != CONNECTION_OK) throw StorageError(problem_of(*connection));
    PQsetNoticeProcessor(
        connection.get(), [](void*, const char*) {}, nullptr);
    const char* encoding = PQparameterStatus(connection.get(), "server_encoding");
    if (encoding == nullptr || std::string_view(encoding) != "UTF8") throw StorageError("its encoding must be UTF8");
    const PostgresResult set(PQexec(connection.get(), session_settings), PQclear);
    if (PQresultStatus(set.get()) != PGRES_COMMAND_OK) throw StorageError(problem_of(*connection));
    return connection;
}

std::string address_towards_postgres(const std::string& url) {
    const PostgresConnection connection = connect_to_postgres(url);
    sockaddr_storage own{};
    socklen_t size = sizeof own;
    auto* address = reinterpret_cast<sockaddr*>(&own);
    std::array<char, NI_MAXHOST> host{};
    const bool known = getsockname(PQsocket(connection.get()), address, &size) == 0 && own.ss_family != AF_UNIX &&
                       getnameinfo(address, size, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST) == 0;
    return known ? host.data() : "127.0.0.1";
}

}  // namespace match3::server
