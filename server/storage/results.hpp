#pragma once

// Which leaderboards a result counts for. The store decides by these, and the audit checks by them.

#include <vector>

#include "server/storage/leaderboard.hpp"

namespace match3::server {

struct HelpUsed {
    Boosters boosters;
    std::uint32_t continues = 0;
};

/// For each seat of a game, or for none if its replay cannot be read.
[[nodiscard]] std::vector<HelpUsed> help_used_in(std::string_view replay);

/// A replay file's record. The file must be whole, and its signature is not checked.
[[nodiscard]] std::string_view record_in(std::string_view replay);

/// Whether a game with one seat took a continue, or more of a booster than its level gives everybody.
[[nodiscard]] bool had_help(const Opening& opening, std::string_view record_bytes, std::string_view level_bytes);

/// Those that the mode itself has for this result.
[[nodiscard]] std::vector<Leaderboard> leaderboards_for(const Opening& opening, const SeatResult& result,
                                                        std::int64_t created_ms);

/// As a `RatedGame` has it.
[[nodiscard]] double outcome_of(Verdict verdict);

}  // namespace match3::server
