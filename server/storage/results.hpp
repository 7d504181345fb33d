#pragma once

// Which leaderboards a result counts for. The store decides by these, and the audit checks by them.

#include <vector>

#include "server/storage/leaderboard.hpp"

namespace match3::server {

/// Whether a game with one seat took a continue, or more of a booster than its level gives everybody.
[[nodiscard]] bool had_help(const Opening& opening, std::string_view record_bytes, std::string_view level_bytes);

/// Those that the mode itself has for this result.
[[nodiscard]] std::vector<Leaderboard> leaderboards_for(const Opening& opening, const SeatResult& result,
                                                        std::int64_t created_ms);

[[nodiscard]] bool too_late_for(const Leaderboard& board, std::int64_t ended_ms);

/// As a `RatedGame` has it.
[[nodiscard]] double outcome_of(Verdict verdict);

}  // namespace match3::server
