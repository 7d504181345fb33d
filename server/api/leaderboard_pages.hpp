#pragma once

// Leaderboards, as players and staff are shown them.

#include "match3/v1/api.pb.h"
#include "server/api/call.hpp"

namespace match3::server {

/// Who reads a leaderboard, and when.
struct LeaderboardReader {
    Audience audience = Audience::player;
    /// Whose entry is `mine`.
    std::optional<PlayerId> player;
    Catalog catalog;
    std::int64_t utc_ms = 0;
};

/// Which entries are asked for.
struct PageRequest {
    int count = 0;
    /// As it was given, or empty.
    std::string around;
    std::optional<Place> after;
    std::optional<Place> before;
};

[[nodiscard]] Result<PageRequest, v1::Error> read_page_request(const Parameters& given);
void write_leaderboard(Database& db, const Leaderboard& board, const LeaderboardReader& reader, v1::Leaderboard& out);
[[nodiscard]] Response show_leaderboard(Database& db, std::string_view id, const PageRequest& asked,
                                        const LeaderboardReader& reader);

}  // namespace match3::server
