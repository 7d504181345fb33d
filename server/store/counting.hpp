#pragma once

// How far the statistics have come, and what they have yet to count.

#include "server/db/database.hpp"
#include "server/domain/feed.hpp"
#include "server/domain/ledger.hpp"
#include "server/domain/statistics.hpp"

namespace match3::server::counting {

struct Progress {
    std::int64_t batches = 0;
    /// In the feed.
    std::int64_t position = 0;
    /// Games up to this number are from before counting began, and still wait.
    GameNumber old_games = 0;
    /// The feed's latest, which changes whenever history may have gone back.
    SpanId span = 0;
};

Progress progress(Database& db);
/// Returns false, and does nothing, unless the progress is still `from`.
bool advance(Database& db, const Progress& from, const Progress& to);
/// The position of the last event that counting can do without.
std::int64_t counted_up_to(Database& db);

/// An event of the feed, and what it has changed.
struct News {
    std::int64_t position = 0;
    std::int64_t utc_ms = 0;
    /// One that has started or ended, or been made void or given back. 0: none.
    GameNumber game = 0;
    /// One whose account has been marked, unmarked or deleted.
    std::optional<PlayerId> player;
};
std::vector<News> news_after(Database& db, std::int64_t position, int count);
/// The highest first.
std::vector<GameNumber> games_up_to(Database& db, GameNumber last, int count);

/// A seat as the game's own rows have it now.
struct SeatFacts {
    PlayerId player{};
    AccountKind account{};
    GameNumber game = 0;
    Mode mode = Mode::solo;
    std::string level;
    Hash level_hash{};
    std::int64_t created_ms = 0;
    bool is_void = false;
    std::optional<EndReason> end_reason;
    bool won = false;
    /// Only in the campaign.
    std::string replay;
    /// As it has been counted so far.
    std::optional<CountedGame> before;
};
/// None if the game has been deleted.
std::vector<SeatFacts> seats_of(Database& db, GameNumber game);
AccountKind account_kind(Database& db, const PlayerId& player);
/// Of each seat.
std::vector<AccountKind> account_kinds(Database& db, GameNumber game);

/// One item of an entry of the ledger.
struct LedgerLine {
    std::int64_t number = 0;
    PlayerId player{};
    AccountKind account{};
    std::int64_t utc_ms = 0;
    std::string item;
    std::int64_t amount = 0;
    LedgerCause cause{};
};
/// The oldest first.
std::vector<LedgerLine> uncounted_lines(Database& db, int count);
void note_counted(Database& db, const LedgerLine& line);

/// The order to go through all that has been counted of a player.
struct Recount {
    std::int64_t number = 0;
    PlayerId player{};
    /// The last game that has been dealt with.
    GameNumber after = 0;
};
/// The oldest first.
std::vector<Recount> recounts(Database& db, int count);
/// Does nothing for a player of whom nothing has been counted.
void add_recount(Database& db, const PlayerId& player);
void advance_recount(Database& db, const Recount& recount);
void remove_recount(Database& db, std::int64_t number);

}  // namespace match3::server::counting
