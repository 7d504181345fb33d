#pragma once

// A migration is one numbered file in migrations/, and a released one is never edited. Its first line is
// "-- release: VERSION". Its second is "-- excludes older releases" if they must refuse the database from then on.

#include <string>
#include <string_view>
#include <vector>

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

}  // namespace match3::server
