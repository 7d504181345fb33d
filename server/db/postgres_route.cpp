#include "server/db/postgres_route.hpp"

#include <netdb.h>

#include <array>

#include "server/db/postgres_pipeline.hpp"

namespace match3::server {
namespace {

constexpr std::chrono::seconds patience{10};

constexpr const char* what_the_server_sees =
    "SELECT host(inet_client_addr()), inet_client_port(), "
    R"(current_setting('listen_addresses') ~* '^(localhost|127(\.\d+){3}|::1|[, ])*$')";

struct Endpoint {
    std::string host;
    std::string port;
};

/// Empty for a Unix socket, as PostgreSQL has it too.
Endpoint own_end(const PGconn& connection) {
    sockaddr_storage own{};
    socklen_t size = sizeof own;
    auto* address = reinterpret_cast<sockaddr*>(&own);
    std::array<char, NI_MAXHOST> host{};
    std::array<char, NI_MAXSERV> port{};
    const bool known = getsockname(PQsocket(&connection), address, &size) == 0 && own.ss_family != AF_UNIX &&
                       getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                                   NI_NUMERICHOST | NI_NUMERICSERV) == 0;
    return known ? Endpoint{host.data(), port.data()} : Endpoint{};
}

}  // namespace

PostgresRoute route_to_postgres(const std::string& url) {
    PostgresServer server(url);
    PostgresPipeline pipeline(server, patience);
    const Endpoint own = own_end(pipeline.connection());
    if (!own.host.empty() && !own.host.starts_with("127.") && own.host != "::1") return {own.host};
    try {
        const PostgresResult seen = pipeline.run_script(what_the_server_sees);
        const auto column = [&](int number) { return std::string(PQgetvalue(seen.get(), 0, number)); };
        return {{}, column(0), column(1) == own.port && column(2) == "t"};
    } catch (const PostgresFailure& failure) {
        if (failure.kind == PostgresFailure::Kind::refused) throw;
        throw Unreachable(failure.what());
    }
}

}  // namespace match3::server
