#pragma once

// Players' entries in tournaments, leagues and seasons. To change one, lock its player first.

#include "server/db/database.hpp"
#include "server/domain/competitions.hpp"

namespace match3::server::competition_entries {

using Entries = std::vector<CompetitionEntry>;

std::optional<CompetitionEntry> find(Database& db, std::int64_t number);
std::optional<CompetitionEntry> of(Database& db, const PlayerId& player, std::int64_t competition);
/// At most `count` of the player's, in competitions with a lower number, newest first.
Entries before(Database& db, const PlayerId& player, std::int64_t competition, int count);
/// The player's latest in a run of the series that was not cancelled.
std::optional<CompetitionEntry> latest_in(Database& db, const PlayerId& player, std::string_view series);
std::int64_t count_in(Database& db, std::int64_t competition);

/// It gets its arrival with the commit, so that nobody waits for another's join.
void join(Database& db, std::int64_t competition, const PlayerId& player, std::int64_t band);
/// Has the player's games looked at for competitions until then.
void compete_until(Database& db, const PlayerId& player, std::int64_t utc_ms);
void add_to_season(Database& db, std::int64_t competition, const PlayerId& player, const EntryScore& score);
void set_score(Database& db, std::int64_t number, const EntryScore& score);
/// Stores all that the payout fills in.
void settle(Database& db, const CompetitionEntry& entry);

/// Where an entry stands among the groups.
struct Arrival {
    std::int64_t band = 0;
    std::int64_t number = 0;
};
/// Those with `count` arrivals from this one on, in that order.
Entries arrived(Database& db, std::int64_t competition, Arrival first, std::int64_t count);
/// The first that there is from this one on.
std::optional<Arrival> next_arrival(Database& db, std::int64_t competition, Arrival from);
std::optional<Arrival> first_unsettled(Database& db, std::int64_t competition);

// A season is one group of any size.

/// At most `count`, best first.
Entries best_unsettled(Database& db, std::int64_t competition, int count);
/// At most `count` that the payout has placed, best first, behind this one if there is one.
Entries standings_after(Database& db, std::int64_t competition, const CompetitionEntry* last, int count);
std::optional<CompetitionEntry> last_placed(Database& db, std::int64_t competition);
/// How many others the payout has placed with a higher score.
std::int64_t placed_above(Database& db, const CompetitionEntry& entry, std::int64_t score);

// Prizes that wait for staff

/// At most `count` with a higher number, oldest first.
Entries held_after(Database& db, std::int64_t number, int count);
std::int64_t count_held(Database& db, std::int64_t competition);
/// One whose player is in good standing, and no longer flagged.
std::optional<CompetitionEntry> held_for_no_cause(Database& db);

/// Deletes at most `count` of the player's tries, and then takes their id from as many entries. Returns true if there
/// may be more.
bool forget_some(Database& db, const PlayerId& player, int count);

}  // namespace match3::server::competition_entries
