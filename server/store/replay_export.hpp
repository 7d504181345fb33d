#pragma once

// Finished games' replays, a page at a time.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

struct ReplayFilter {
    std::optional<PlayerId> player;
    std::optional<Mode> mode;
    /// Games that ended from the one time until just before the other.
    std::int64_t from_ms = 0;
    std::int64_t until_ms = INT64_MAX;
};

/// The last game that an export has looked at.
struct ExportPlace {
    std::int64_t ended_ms = 0;
    GameNumber game = 0;
};

struct ExportedReplay {
    GameId game{};
    Mode mode = Mode::solo;
    std::int64_t ended_ms = 0;
    std::string file;
    std::int64_t created_ms = 0;
    bool voided = false;
    GameNumber number = 0;
};

struct ReplayPage {
    std::vector<ExportedReplay> replays;
    /// Nothing on the last page. An earlier one may be empty.
    std::optional<ExportPlace> next;
};

// These bound a page's memory, and how long other queries wait behind it. The replay that crosses the size is the last.
inline constexpr int max_games_scanned_per_page = 2'000;
inline constexpr std::size_t max_page_bytes = 256 * 1024;

/// At most `count`. Needs a transaction.
[[nodiscard]] ReplayPage export_replays(Database& db, const ReplayFilter& filter, ExportPlace after, int count);

}  // namespace match3::server
