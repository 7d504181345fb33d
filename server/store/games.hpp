#pragma once

// Games' rows, their records and their replays, and which epoch owns each.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server::games {

/// What is stored of a new game beside its opening.
struct Origin {
    /// Its owner, or 0 to leave it to whichever node its players reach.
    Epoch epoch = 0;
    std::int64_t utc_ms = 0;
    bool watchable = false;
    /// The rest is of a backend's request, if one made the game. The hash is of all that it asked for.
    std::string_view order_key;
    std::optional<Hash> order_hash;
    std::string_view reference;
    std::string_view leaderboard;
    /// The schema's Stakes, or empty. A backend's game has none.
    std::string_view stakes;
};

/// What `claim` finds.
struct StoredGame {
    GameNumber number = 0;
    Mode mode = Mode::solo;
    /// If not empty, the game is set aside. Then, or if one of the next three holds, nothing more is filled in.
    std::string fault;
    bool is_void = false;
    /// It needs a later release.
    bool too_new = false;
    /// The other epoch that has it, or 0 while another is taking it.
    std::optional<Epoch> remote_owner;
    std::string level;
    /// One of these two is empty.
    std::string record;
    std::string replay;
    GameTime clock_stopped{};
    /// As its last owner gave it to `release`.
    std::int64_t passed_on_ms = 0;
    std::string stakes;
    /// How many boosters and continues have been paid for.
    std::int64_t help_paid = 0;
};

void add_level(Database& db, const Hash& hash, std::string_view bytes);
/// Its level must have been added.
GameNumber add(Database& db, const Opening& opening, const Origin& origin);
/// The game that a backend's request with this key made, and that request's hash.
std::optional<std::pair<GameId, Hash>> find_order(Database& db, std::string_view key);
/// At most `count`.
std::vector<GameId> with_ids_between(Database& db, const GameId& first, const GameId& last, int count);
/// Keeps other nodes from acting on it or deleting it, until the transaction ends.
void lock(Database& db, const GameId& id);

// Ownership and clocks

/// Reads a game, and makes `epoch` its owner if it is released, unfinished and can be played.
std::optional<StoredGame> claim(Database& db, Epoch epoch, const GameId& id);
/// `passed_on_ms` is for a clock that is to run on: when it was stopped, by the database's clock.
void release(Database& db, GameNumber game, std::int64_t passed_on_ms = 0);
std::vector<GameNumber> owned_by(Database& db, Epoch epoch);
/// Their clocks stop at the epoch's last heartbeat.
void release_all(Database& db, Epoch epoch, std::int64_t heartbeat);
std::vector<GameId> released_with_deadlines(Database& db);
std::vector<GameId> released_before(Database& db, std::int64_t touched_ms, int count);
void start_clock(Database& db, GameNumber game, std::int64_t origin);
/// It keeps its deadline, and goes on from `at`.
void pause_clock(Database& db, GameNumber game, GameTime at);
void clear_deadline(Database& db, GameNumber game);

// Play and its end

/// As far as the last checkpoint. Nothing unless an epoch owns the game.
std::optional<std::string> record(Database& db, GameNumber game);
void set_record(Database& db, GameNumber game, std::string_view record, std::int64_t utc_ms);
/// Returns false if the player has asked for this continue before.
bool note_continue_request(Database& db, GameNumber game, std::uint32_t number);
void finish(Database& db, GameNumber game, const Ending& ending, std::string_view replay, std::int64_t utc_ms);
/// Empty unless the game has finished.
std::string replay(Database& db, GameNumber game);
/// Only for an unfinished game.
void make_void(Database& db, GameNumber game, VoidReason reason, std::int64_t utc_ms);
GameId id_of(Database& db, GameNumber game);
std::vector<GameNumber> unfinished(Database& db, GameNumber up_to);

/// Gives its id and whether it is unfinished, unless it has been set aside before.
std::optional<std::pair<GameId, bool>> set_aside(Database& db, GameNumber game, std::string_view fault,
                                                 std::int64_t utc_ms);
/// At most `count` unfinished ones, which are then locked.
std::vector<GameNumber> set_aside_before(Database& db, std::int64_t before_ms, int count);
std::int64_t count_set_aside(Database& db);

// Staff and retention

void set_voided(Database& db, GameNumber game, bool voided);
void set_held(Database& db, GameNumber game, bool held);
/// Keeps the game for as long as the event that this transaction has added last.
void note_last_event(Database& db, GameNumber game);
/// Whether it can go now that the feed has been deleted this far. If so, it is locked.
bool has_expired(Database& db, GameNumber game, std::int64_t last_deleted_event);
void remove(Database& db, GameNumber game);

}  // namespace match3::server::games
