#pragma once

#include <array>
#include <span>

#include "server/db/database.hpp"
#include "server/domain/experiments.hpp"
#include "server/domain/leaderboard.hpp"
#include "server/domain/ledger.hpp"
#include "server/domain/no_shows.hpp"
#include "server/domain/records.hpp"
#include "server/domain/reports.hpp"
#include "server/domain/ways_in.hpp"
#include "server/store/headings.hpp"

namespace match3::v1 {
class SocialData;
}

namespace match3::server {

/// A game in the transaction that ends it. Its seats have their results, and its players are locked.
struct EndedGame {
    GameListing listing;
    /// Of each seat.
    std::vector<Account> accounts;
    const Opening& opening;
    std::string_view record;
    std::string_view level_bytes;
    std::int64_t utc_ms = 0;
    /// Of a rated game, once the ratings' handler has had it.
    std::array<Rating, 2> new_ratings{};
};

struct EnteredCompetition;

/// What a player gets in their export, beside their games, which come a page at a time.
struct PlayerData {
    Account account;
    std::int64_t utc_ms = 0;
    Progress progress;
    std::vector<Participant> experiments;
    WaysIn ways_in;
    std::vector<std::pair<Mode, PlayerSkill>> ratings;
    std::vector<Heading> leaderboards;
    std::shared_ptr<const std::vector<EnteredCompetition>> competitions;
    NoShows no_shows;
    Items items;
    /// Its latest entries, newest first.
    std::vector<LedgerEntry> ledger;
    /// How many games the statistics have counted.
    std::vector<std::pair<std::string, std::int64_t>> games_by_level;
    std::vector<std::pair<std::string, std::int64_t>> games_by_day;
    std::vector<BlockedPlayer> blocks;
    std::vector<Report> reports;
    std::shared_ptr<const v1::SocialData> social;
    std::vector<std::string> cleared_names;
};

/// One kind of data about players, and all that can befall it. Any of the functions may be null.
struct Handler {
    /// Those with a player's id in them that it answers for, with spaces between.
    std::string_view tables;
    /// Writes what follows from a result.
    void (*apply)(Database&, EndedGame&) = nullptr;
    /// Takes that back because staff have voided the game, or gives it again. The listing is of the game as it counted.
    void (*revert)(Database&, const GameListing&, bool voided) = nullptr;
    /// Keeps what it will need of games that retention is about to delete.
    void (*outlive)(Database&, std::span<const GameListing>) = nullptr;
    /// For tables in which a player has only a few rows.
    void (*erase_player)(Database&, const Account&) = nullptr;
    /// For those that grow with their levels or games. It is called in one transaction after another, until it returns
    /// false.
    bool (*erase_some)(Database&, const PlayerId&) = nullptr;
    void (*export_player)(Database&, PlayerData&) = nullptr;
};

/// For `erase_some`: a few milliseconds of work.
inline constexpr int rows_erased_per_slice = 500;

/// In the order in which they run.
[[nodiscard]] std::span<const Handler* const> handlers();

/// Calls one function of each handler that has it.
template <class Function, class... Arguments>
void run_handlers(Function Handler::*function, Database& db, Arguments&&... arguments) {
    for (const Handler* handler : handlers()) {
        if (handler->*function != nullptr) (handler->*function)(db, arguments...);
    }
}

// Each has a file of its own.
extern const Handler competition_handler;
extern const Handler leaderboard_handler;
extern const Handler experiment_handler;
extern const Handler progress_handler;
extern const Handler rating_handler;
extern const Handler report_handler;
extern const Handler social_handler;
extern const Handler statistics_handler;
extern const Handler trial_handler;
extern const Handler wallet_handler;

}  // namespace match3::server
