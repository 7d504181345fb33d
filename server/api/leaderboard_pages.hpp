#pragma once

// Leaderboards, as players and staff are shown them.

#include "match3/v1/api.pb.h"
#include "server/api/call.hpp"
#include "server/store/headings.hpp"

namespace match3::server {

/// Who reads a leaderboard, and when.
struct LeaderboardReader {
    Audience audience = Audience::player;
    /// Whose entry is `mine`.
    std::optional<Account> player;
    Catalog catalog;
    std::int64_t utc_ms = 0;
    /// For the titles of levels.
    std::string language{};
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
/// As it is stored, or else as one that nobody has scored on yet.
[[nodiscard]] Heading heading_of(Database& db, const Leaderboard& board, const LeaderboardReader& reader);
/// It reads no more, unless the reader has an entry and is staff, or the leaderboard is a rating's.
void write_heading(Database& db, const Heading& heading, const LeaderboardReader& reader, v1::Leaderboard& out);
void write_leaderboard(Database& db, const Leaderboard& board, const LeaderboardReader& reader, v1::Leaderboard& out);
/// All of it that is the player's or their friends', ranked among those alone.
[[nodiscard]] Response show_among_friends(Database& db, std::string_view id, const LeaderboardReader& reader);
[[nodiscard]] Response show_leaderboard(Database& db, std::string_view id, const PageRequest& asked,
                                        const LeaderboardReader& reader);

}  // namespace match3::server
