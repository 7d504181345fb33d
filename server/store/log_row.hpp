#pragma once

// One commit's row of the log. An entry is three varints (the game, the offset and the size), the bytes, and the CRC-32
// of all that. The row also has a CRC-32 of its games' numbers alone, so that a damaged entry can be pinned on its
// game.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/domain/records.hpp"

namespace match3::server {

/// Bytes that belong at an offset in a game's record. Applying them twice does no harm.
struct Addition {
    GameNumber game = 0;
    std::int64_t offset = 0;
    std::string_view bytes;
};

void append_to_log(std::string& entries, const Addition& addition);

[[nodiscard]] std::uint32_t crc_of_games(std::string_view entries);

struct LogRow {
    /// These point into the entries.
    std::vector<Addition> intact;
    /// The games whose entries are damaged.
    std::vector<GameNumber> damaged;
    /// The damage is such that any game may have had an entry here.
    bool unreadable = false;
};

[[nodiscard]] LogRow read_log_row(std::string_view entries, std::uint32_t games_crc);

}  // namespace match3::server
