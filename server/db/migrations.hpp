#pragma once

// A migration is one numbered file in migrations/, and a released one is never edited. Its first line is
// "-- release: VERSION". Its second is "-- excludes older releases" if they must refuse the database from then on.

#include <string>
#include <string_view>
#include <vector>

#include "server/db/database.hpp"

namespace match3::server {

struct Migration {
    /// The first release that has it.
    std::string_view release;
    /// One that only adds leaves this false, so that a rollback and a rolling upgrade both work.
    bool excludes_older;
    std::string sql;
};

/// Numbered from 1 by their places.
[[nodiscard]] const std::vector<Migration>& migrations();

// Each of these runs in the caller's transaction.

/// How many migrations the database has had.
[[nodiscard]] std::int64_t schema_version(Database& db);
/// Throws, naming the oldest release that may open the database, if this one may not. It only reads.
void check_release(Database& db);
void migrate(Database& db, std::int64_t up_to = INT64_MAX);

}  // namespace match3::server
