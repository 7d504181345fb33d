#pragma once

#include <libpq-fe.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <string>

#include "server/db/postgres_url.hpp"

namespace match3::server {

using PostgresConnection = std::unique_ptr<PGconn, void (*)(PGconn*)>;

/// Whichever of a URL's hosts takes writes. Any thread may use it.
class PostgresServer {
public:
    explicit PostgresServer(std::string url);

    /// Throws `Unreachable`.
    [[nodiscard]] PostgresConnection connect();
    /// Whether a server is there and turns us away, as for a wrong password, so that waiting will not help.
    [[nodiscard]] bool refuses(std::string_view problem) const;

    /// An instance is one run of one server. Another may have lost commits, so connections keep to the one chosen.
    void choose_instance(std::string instance);
    [[nodiscard]] bool has_chosen();
    [[nodiscard]] bool is_chosen(const std::string& instance);

    /// Has every connection so far given up, and the next try the other hosts first.
    void abandon();
    /// How often that has happened.
    [[nodiscard]] int times_abandoned() const { return times_abandoned_; }

private:
    std::string url_;
    std::atomic<int> times_abandoned_ = 0;
    std::mutex mutex_;
    PostgresParameters parameters_;
    /// The host that took the last connection. Trying one that hangs would cost each new connection seconds.
    PostgresParameters last_host_;
    /// Empty until one is chosen.
    std::string instance_;
};

/// Why the connection has failed, in one line. With several hosts, it tells of each.
[[nodiscard]] std::string problem_of(const PGconn& connection);

}  // namespace match3::server
