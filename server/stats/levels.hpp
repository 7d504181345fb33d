#pragma once

// Reading what has been counted of one level.

#include "server/db/database.hpp"
#include "server/stats/sums.hpp"

namespace match3::server::stats {

struct CountedLevel {
    Sums sums;
    /// As it was played. Null if its bytes cannot be read.
    std::shared_ptr<const Level> level;
};

/// Nothing if it has never been played in the campaign.
[[nodiscard]] std::optional<CountedLevel> find_level(Database& db, const LevelVersion& on);

/// The replay files of the latest `count` games that count, less those that retention has deleted. `on` needs a
/// version.
[[nodiscard]] std::vector<std::string> latest_replays(Database& db, const LevelVersion& on, int count);

}  // namespace match3::server::stats
