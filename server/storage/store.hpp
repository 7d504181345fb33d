#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match3/replay/record.hpp"
#include "server/storage/actions.hpp"
#include "server/storage/database.hpp"
#include "server/storage/feed.hpp"
#include "server/storage/leaderboard.hpp"
#include "server/storage/records.hpp"

namespace match3::server {

/// Every query. The caller opens the transaction; everything throws `StorageError`.
class Store {
public:
    explicit Store(Database& database) : database_(database) {}

    /// For queries that have a header of their own.
    Database& database() { return database_; }

    // The schema: store_schema.cpp

    /// Throws, naming the oldest release that may open the database, if this one may not. It only reads.
    void check_release();
    /// How many migrations it has had.
    std::int64_t schema_version();
    void migrate(std::int64_t up_to = INT64_MAX);

    // Keys and players: store_players.cpp

    /// Newest first.
    std::vector<Bytes<32>> keys(std::string_view purpose);
    void add_key(std::string_view purpose, const Bytes<32>& secret, std::int64_t utc_ms);
    void add_player(const Account& account);
    /// It never expires if `expires_ms` is 0.
    void add_token(const PlayerId& player, const Hash& token_hash, std::int64_t utc_ms, std::int64_t expires_ms);
    /// In a transaction that writes, no other node can then change what the player has until that ends.
    std::optional<Account> find_player(const PlayerId& id);
    std::optional<Account> find_studio_player(std::string_view studio_id);
    std::optional<Account> find_token(const Hash& token_hash, std::int64_t utc_ms);
    void set_banned(const PlayerId& id, bool banned, std::int64_t utc_ms);
    Progress progress(const PlayerId& id);

    // What players do with their accounts: store_accounts.cpp

    void set_name(const PlayerId& id, std::string_view name);
    /// Returns whose it was.
    std::optional<PlayerId> delete_token(const Hash& token_hash);
    /// In place of the player's last.
    void set_transfer_code(const PlayerId& id, const Hash& code_hash, std::int64_t expires_ms);
    std::optional<Account> find_transfer_code(const Hash& code_hash, std::int64_t utc_ms);
    /// Ends all of the player's tokens, and the transfer code.
    void revoke_access(const PlayerId& id);
    /// The same, for an account that goes to the device with this new token.
    void move_account(const PlayerId& id, const Hash& token_hash, std::int64_t utc_ms);
    /// Whether such a move ended it.
    bool has_moved(const Hash& token_hash);
    /// Leaves only the id, in the games that were played, and tells the feed.
    void delete_player(const Account& account, std::int64_t utc_ms);

    // Games: store_games.cpp

    /// The game is owned by `epoch`, or released if that is 0.
    GameNumber add_game(Epoch epoch, const Opening& opening, std::string_view level_bytes, const GameRequest& request,
                        std::int64_t utc_ms);
    std::optional<GameId> find_request(const PlayerId& player, std::string_view key);
    /// The game that the backend's request with this key made, and that request's hash.
    std::optional<std::pair<GameId, std::string>> find_order(std::string_view key);

    /// Reads a game, and makes `epoch` its owner if it is released, unfinished and can be played.
    std::optional<StoredGame> claim(Epoch epoch, const GameId& id);
    std::vector<GameId> released_with_deadlines();
    std::vector<GameId> released_before(std::int64_t touched_ms, int count);
    void start_clock(GameNumber game, std::int64_t origin);
    void stop_clock(GameNumber game);
    /// It keeps its deadline, and goes on from `at`.
    void hold_clock(GameNumber game, GameTime at);
    /// `passed_on_ms` is for a clock that is to run on: when it was held, by the database's clock.
    void release(GameNumber game, std::int64_t passed_on_ms = 0);
    void set_aside(GameNumber game, std::string_view fault, std::int64_t utc_ms);
    /// Only for an unfinished game.
    void make_void(GameNumber game, VoidReason reason, std::int64_t utc_ms);
    /// Tells the feed, unless that has been done for this continue.
    void request_continue(GameNumber game, std::uint32_t number, std::int64_t utc_ms);

    /// Stores the last of the record as a signed replay, with the result and all that it counts for. Like `fold`,
    /// sets the game aside and returns false if the addition does not fit.
    bool finish(const Addition& last, const Opening& opening, const Ending& ending, std::string_view level_bytes,
                const SigningKey& key, std::int64_t utc_ms);

    // Ranking: store_results.cpp

    /// For games made from now on.
    void set_guests_rank(bool rank);
    /// Whether the account's games count for ratings and for the modes' leaderboards.
    bool ranks(const Account& account);
    PlayerSkill skill(const PlayerId& player, Mode mode, std::int64_t utc_ms);
    Rating rating(const PlayerId& player, Mode mode, std::int64_t utc_ms) {
        return rating_of(skill(player, mode, utc_ms).skill);
    }

    // Leaderboards: store_leaderboards.cpp

    /// Nothing if it has not been stored. In a transaction that writes, it cannot become final until that ends.
    std::optional<Leaderboard> find_leaderboard(std::string_view id);
    std::optional<Leaderboard> find_leaderboard(std::int64_t number);
    /// Those that the player has an entry on, the latest entry first.
    std::vector<Leaderboard> leaderboards_of(const PlayerId& player);
    /// Newest first, of those whose ids begin with `prefix` and whose numbers are below `before`.
    std::vector<Leaderboard> stored_leaderboards(std::string_view prefix, std::int64_t before, int count);
    /// Makes or changes it, and returns its number.
    std::int64_t put_leaderboard(const Leaderboard& board);
    /// Makes a named one with no settings, unless it is there.
    void add_leaderboard(std::string_view id);
    /// Whether a game was ever made for this named one.
    bool has_games(const Leaderboard& board);
    /// Tallies one game's score, win or rating. The leaderboard must have been stored.
    void submit(const Leaderboard& board, const Account& player, std::int64_t value, const GameId& game,
                std::int64_t utc_ms);
    /// Makes those that have closed final, at most `count`, and tells the feed. Returns how many.
    int finalize_leaderboards(std::int64_t utc_ms, int count);
    /// Whether others are to see the player's entry on it.
    bool lists(const Leaderboard& board, const Account& player);
    /// Shows the player's entries to others, or takes them off.
    void set_listed(const PlayerId& player, bool listed);
    std::int64_t count_entries(const Leaderboard& board);
    std::optional<LeaderboardEntry> find_entry(const Leaderboard& board, const PlayerId& player);
    /// With no place, the top.
    LeaderboardPage entries_after(const Leaderboard& board, const std::optional<Place>& place, int count);
    LeaderboardPage entries_before(const Leaderboard& board, const Place& place, int count);
    LeaderboardPage entries_around(const Leaderboard& board, const LeaderboardEntry& entry, int count);

    // The UTC day that holds `utc_ms`: store_daily.cpp

    /// Empty if the day has none yet.
    std::string daily_level(std::int64_t utc_ms);
    /// The day's first offer stands.
    void offer_daily_level(std::string_view bytes, std::int64_t utc_ms);
    /// The player's ranked try, which is their first game of the day that the server has not lost.
    std::optional<GameListing> daily_try(const PlayerId& player, std::int64_t utc_ms);

    // Games as people see them, newest first: store_reports.cpp

    std::optional<GameListing> find_game(const GameId& id);
    std::optional<GameListing> find_game(GameNumber number);
    std::vector<GameListing> unfinished_games(const PlayerId& player);
    std::vector<GameListing> games_before(const PlayerId& player, const std::optional<GameId>& before, int count,
                                          Audience audience);
    std::vector<GameId> latest_games(const PlayerId& player, int count);
    /// Empty unless the game has finished.
    std::string replay(GameNumber game);

    // What staff decide: store_actions.cpp

    /// Does it, logs it and tells the feed. If it stands already, or the key is known, it returns that earlier one.
    Result<StaffAction, ActionRefusal> take_action(ActionKind kind, const Bytes<16>& subject, const ActionNote& note,
                                                   std::string_view request_key);
    /// Keeps other nodes from acting on it or deleting it, until the transaction ends.
    void lock_game(const GameId& id);
    /// Returns the undoing, which is the earlier one if there was one.
    StaffAction undo_action(const StaffAction& decision, const ActionNote& note);
    std::optional<StaffAction> find_action(const ActionId& id);
    std::optional<StaffAction> find_action(std::int64_t number);
    /// The latest that has not been undone.
    std::optional<StaffAction> standing_action(ActionKind kind, const Bytes<16>& subject);
    /// Newest first.
    std::vector<StaffAction> actions(const ActionFilter& filter, int count);
    bool is_flagged(const PlayerId& player);

    // The feed: store_feed.cpp

    void add_event(const Event& event);
    /// 0 if there is none.
    std::int64_t last_event_ms();
    /// An empty cursor reads from the oldest event that is kept.
    Result<FeedPage, CursorFault> read_feed(const Cursor& after, int count);

    // Upkeep: store_upkeep.cpp

    /// Brings the schema up to date. If the database is a backup, this restores it: unfinished games become void, and
    /// the feed says so. So a backup that somebody merely copies into place is safe too.
    void prepare(const EraId& fresh, std::int64_t utc_ms);
    /// For the copy, not the original.
    void mark_as_backup(std::int64_t taken_ms);
    // Each of these does at most `count`, and returns how many.
    int delete_history(std::int64_t before_ms, int count);
    int delete_expired_tokens(std::int64_t utc_ms, int count);
    int void_unrepaired(std::int64_t before_ms, int count, std::int64_t utc_ms);
    std::int64_t count_set_aside();

    // Epochs and the log: store_log.cpp

    Epoch open_epoch();
    /// Fails the transaction if the epoch has been closed, and otherwise keeps it open until that ends.
    void require_open(Epoch epoch);
    void heartbeat(Epoch epoch, std::int64_t steady_ms);
    void write_log(Epoch epoch, CommitNumber commit, std::string_view entries);
    void trim_log(Epoch epoch, CommitNumber first_kept);
    /// Moves logged bytes into the game's own row.
    bool fold(const Addition& addition, std::int64_t utc_ms);
    std::vector<Epoch> open_epochs();
    /// The one way to recover: folds the epoch's log, stops its games' clocks, and releases them. It waits for a commit
    /// of that epoch that is under way, and does nothing if the epoch has been closed.
    void close_epoch(Epoch epoch, std::int64_t utc_ms);

private:
    friend class EvidenceStore;

    /// Keeps other nodes from changing what its players have, until the transaction ends.
    void lock_players(GameNumber game);
    void add_seats(GameNumber game, const Opening& opening, const GameRequest& request, std::int64_t utc_ms);
    /// Returns false if the player has had it.
    bool take_daily_try(const Account& player, GameNumber game, std::int64_t utc_ms);
    /// For a game whose seats have just been given their results.
    void count_result(GameNumber number, const Opening& opening, std::string_view record, std::string_view level_bytes,
                      std::int64_t utc_ms);
    /// Returns the new ratings.
    std::array<Rating, 2> rate(const GameListing& game, std::int64_t utc_ms);
    StaffAction log_action(StaffAction action, std::string_view request_key);
    /// Makes the latest clear that stands the one that counts.
    void apply_clears(const PlayerId& player);
    void set_hidden(const PlayerId& player, bool hidden);
    void set_held(GameNumber game, bool held);
    /// Takes back what the game counted for, or gives it again.
    void set_voided(GameNumber number, bool voided);
    /// For a game that is about to be deleted, so that an entry can still fall back to it.
    void keep_past_results(const GameListing& game);
    void begin_era(const EraId& id);
    /// The game's record with the additions, or nothing, with the game set aside, if they do not fit it.
    std::optional<std::string> extended_record(GameNumber game, const std::vector<Addition>& additions,
                                               std::int64_t utc_ms);
    bool fold_all(GameNumber game, const std::vector<Addition>& additions, std::int64_t utc_ms);
    /// Returns false if a game had to be set aside.
    bool fold_log(Epoch epoch, std::int64_t utc_ms);

    Database& database_;
};

template <std::size_t size>
Blob blob(const Bytes<size>& bytes) {
    return {view(bytes)};
}

template <class Array>
Array column_as(const Row& row, int column) {
    const auto bytes = from_bytes<Array>(row.bytes(column));
    if (!bytes) throw StorageError("a stored id or key has the wrong length");
    return *bytes;
}

}  // namespace match3::server
