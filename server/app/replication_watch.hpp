#pragma once

#include <atomic>
#include <string>

#include "server/db/database.hpp"

namespace match3::server {

/// Knows whether a failover of PostgreSQL could lose commits. That can change at any time, as it often does with a
/// promotion.
class ReplicationWatch {
public:
    /// In a transaction. The log is told of each change.
    void look(Database& postgres);
    /// Empty if commits wait for a standby, and before the first look. Any thread may call.
    [[nodiscard]] std::string problem() const;

private:
    std::atomic<const char*> cause_ = nullptr;
};

}  // namespace match3::server
