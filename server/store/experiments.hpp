#pragma once

// The experiments that nodes have served.

#include "match3/replay/crypto.hpp"
#include "server/db/database.hpp"

namespace match3::server::experiments {

struct Definition {
    std::string name;
    std::string split;
    Hash contents{};
    std::string description;
};

struct Stored {
    std::string description;
    std::int64_t started_ms = 0;
    /// These two are 0 if it has not been.
    std::int64_t edited_ms = 0;
    std::int64_t ended_ms = 0;
};

/// These run from now on, and all others have ended. It reads no rows.
void set_running(Database& db, std::span<const Definition> running, std::int64_t utc_ms);

/// Empty unless somebody has joined it.
std::string split_in_use(Database& db, std::string_view name);
std::optional<Stored> find(Database& db, std::string_view name);
/// Those that run, and then those that ended last.
std::vector<Stored> latest(Database& db, int count);

}  // namespace match3::server::experiments
