#pragma once

// What a finished game says about its players. The server decides by these, and the audit checks by them.

#include "server/domain/modes.hpp"

namespace match3::server {

struct HelpUsed {
    Boosters boosters;
    std::uint32_t continues = 0;
    /// During play, whether or not they were used.
    Boosters granted;
};

/// For each seat of a game, or for none if its replay cannot be read.
[[nodiscard]] std::vector<HelpUsed> help_used_in(std::string_view replay);

/// A replay file's record. The file must be whole, and its signature is not checked.
[[nodiscard]] std::string_view record_in(std::string_view replay);

/// Whether a game had a continue, or more of a booster than the level gives everybody.
[[nodiscard]] bool had_help(const Opening& opening, std::string_view record_bytes, std::string_view level_bytes);

/// Those of the mode's own that a ranked seat's result counts for. Help leaves it none.
[[nodiscard]] std::vector<Leaderboard> leaderboards_for(const Opening& opening, const SeatResult& result,
                                                        std::int64_t created_ms, std::string_view record,
                                                        std::string_view level_bytes);

/// As a `RatedGame` has it.
[[nodiscard]] double outcome_of(Verdict verdict);

}  // namespace match3::server
