#pragma once

#include <thread>

#include "server/app/replication_watch.hpp"

namespace match3::server {

/// A thread that closes the epochs whose leases have ended, which frees their games. It has a connection of its own,
/// since that can take a second, and no move should wait for it.
class LeaseReaper {
public:
    explicit LeaseReaper(std::unique_ptr<Database> database);

    [[nodiscard]] const ReplicationWatch& replication() const { return replication_; }

private:
    void run(const std::stop_token& stop);

    std::unique_ptr<Database> database_;
    ReplicationWatch replication_;
    std::jthread thread_;
};

}  // namespace match3::server
