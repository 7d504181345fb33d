#pragma once

#include <string_view>
#include <vector>

namespace match3::server {

struct Migration {
    /// The first release that has it.
    std::string_view release;
    /// Whether a release that lacks it must refuse the database. An additive migration leaves this false, so that a
    /// rollback and a rolling upgrade both work.
    bool excludes_older;
    const char* sql;
};

[[nodiscard]] Migration first_schema();

/// Numbered from 1 by their places. A released one is never edited.
[[nodiscard]] std::vector<Migration> migrations();

}  // namespace match3::server
