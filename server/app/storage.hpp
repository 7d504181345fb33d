#pragma once

#include "server/app/data_folder.hpp"
#include "server/app/settings.hpp"
#include "server/db/database.hpp"
#include "server/db/migrations.hpp"
#include "server/db/postgres.hpp"

namespace match3::server {

/// Where a server's state is: in its data folder, or in a PostgreSQL database that other nodes may share.
struct Storage {
    explicit Storage(const Settings& settings) : data(settings.data), url(settings.database) {
        if (is_shared()) connections.emplace(url);
    }

    [[nodiscard]] bool is_shared() const { return !url.empty(); }
    /// For a start, a migration or a backup.
    [[nodiscard]] std::unique_ptr<Database> open(Access access) const;
    [[nodiscard]] std::unique_ptr<Database> open_for_node(Access access) const;
    /// On PostgreSQL, this one finds out when the server has not answered for `patience`.
    [[nodiscard]] std::unique_ptr<Database> open_for_moves(std::chrono::milliseconds patience) const;

    /// Throws if there is a database that this release may not open, and leaves that untouched.
    void check_release() const;
    /// Turns a `StorageError` into a `std::runtime_error` with one line for the operator.
    void explain_failure(const std::function<void()>& work) const;

    DataFolder data;
    /// It may hold a password.
    std::string url;
    std::optional<PostgresConnections> connections;
};

}  // namespace match3::server
