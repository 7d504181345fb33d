#pragma once

// Tournaments, leagues and seasons: from the games to the scores, from those to places and prizes, and on to the
// ledger.

#include "server/audit/checks.hpp"

namespace match3::server {

/// Each call checks a slice of the entries' places, and of the ends of competitions.
class PlacingAudit {
public:
    explicit PlacingAudit(Auditor& auditor) : auditor_(auditor) {}

    /// Returns false once all have been checked.
    bool check_some();

private:
    struct Progress;

    Auditor& auditor_;
    std::int64_t competition_ = 0;
    /// Null between two competitions.
    std::shared_ptr<Progress> progress_;
};

/// The player's scores against their games, and their ledger against their costs and prizes.
void check_competition_entries(Auditor& auditor, const PlayerId& player);

/// What the ends of seasons have added to a rating, once each has been checked. `all_games_kept` is false if retention
/// has deleted some that the rating rests on.
[[nodiscard]] std::int64_t checked_resets(Auditor& auditor, const PlayerId& player, Mode mode, bool all_games_kept);

}  // namespace match3::server
