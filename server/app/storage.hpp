#pragma once

#include "server/app/data_folder.hpp"
#include "server/app/settings.hpp"
#include "server/db/database.hpp"
#include "server/db/migrations.hpp"

namespace match3::server {

/// Where a server's state is: in its data folder, or in a PostgreSQL database that other nodes may share.
struct Storage {
    explicit Storage(const Settings& settings) : data(settings.data), url(settings.database) {}

    [[nodiscard]] bool is_shared() const { return !url.empty(); }
    [[nodiscard]] std::unique_ptr<Database> open(Access access) const;

    /// Throws if there is a database that this release may not open, and leaves that untouched.
    void check_release() const;
    /// Turns a `StorageError` into a `std::runtime_error` with one line for the operator.
    void explain_failure(const std::function<void()>& work) const;

    DataFolder data;
    /// It may hold a password.
    std::string url;
};

}  // namespace match3::server
