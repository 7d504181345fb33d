#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match3/replay/record.hpp"
#include "server/storage/database.hpp"
#include "server/storage/log_row.hpp"

namespace match3::server {

/// One run of a node. It owns its games and its part of the log.
using Epoch = std::int64_t;
/// Counts an epoch's commits from 1.
using CommitNumber = std::int64_t;

struct Account {
    PlayerId id{};
    std::int64_t created_ms = 0;
    bool banned = false;
};

/// The best score on each campaign level that a player has won.
using Progress = std::map<std::string, std::uint32_t, std::less<>>;

/// A game as one of its players lists it.
struct GameListing {
    GameId id{};
    Mode mode = Mode::solo;
    std::string level;
    std::int64_t created_ms = 0;
    std::optional<EndReason> reason;
    SeatResult result;
};

struct StoredGame {
    GameNumber number = 0;
    /// If not empty, the game is set aside. Then, or if it needs a later release, nothing more is filled in.
    std::string fault;
    bool too_new = false;
    std::string level;
    /// One of these two is empty.
    std::string record;
    std::string replay;
    GameTime clock_stopped{};
};

/// Every query. The caller opens the transaction; everything throws `StorageError`.
class Store {
public:
    explicit Store(Database& database) : database_(database) {}

    /// Brings the schema up to date, or throws if the database is too new.
    void migrate();

    // Keys and players: store_players.cpp

    /// Newest first.
    std::vector<Bytes<32>> keys(std::string_view purpose);
    void add_key(std::string_view purpose, const Bytes<32>& secret, std::int64_t utc_ms);
    void add_player(const PlayerId& id, const Hash& token_hash, std::int64_t utc_ms);
    std::optional<Account> find_player(const PlayerId& id);
    std::optional<Account> find_token(const Hash& token_hash);
    void set_banned(const PlayerId& id, bool banned);
    Progress progress(const PlayerId& id);

    // Games: store_games.cpp

    /// The game is owned by `epoch`. The key is that of the first seat's request.
    GameNumber add_game(Epoch epoch, const Opening& opening, std::string_view level_bytes, std::string_view request_key,
                        std::int64_t utc_ms);
    std::optional<GameId> find_request(const PlayerId& player, std::string_view request_key);
    /// Newest first, like the next.
    std::vector<GameListing> unfinished_games(const PlayerId& player);
    std::vector<GameListing> games_before(const PlayerId& player, const std::optional<GameId>& before, int count);
    /// Nothing if the player has no such game, and empty if it has not ended.
    std::optional<std::string> replay(const PlayerId& player, const GameId& game);

    /// Reads a game, and makes `epoch` its owner if it is unfinished and can be played.
    std::optional<StoredGame> claim(Epoch epoch, const GameId& id);
    std::vector<GameId> released_with_deadlines();
    std::vector<GameId> released_before(std::int64_t touched_ms, int count);
    void start_clock(GameNumber game, std::int64_t origin);
    void release(GameNumber game);
    void set_aside(GameNumber game, std::string_view fault);
    /// Only for a game that never started.
    void remove(GameNumber game);

    /// Stores the last of the record as a signed replay, with the result and the progress that it earns. Like `fold`,
    /// sets the game aside and returns false if the addition does not fit.
    bool finish(const Addition& last, const Opening& opening, const Ending& ending, std::string_view level_bytes,
                const SigningKey& key, std::int64_t utc_ms);

    // Epochs and the log: store_log.cpp

    Epoch open_epoch();
    /// Throws if the epoch has been closed.
    void require_open(Epoch epoch);
    void heartbeat(Epoch epoch, std::int64_t steady_ms);
    void write_log(Epoch epoch, CommitNumber commit, std::string_view entries);
    void trim_log(Epoch epoch, CommitNumber first_kept);
    /// Moves logged bytes into the game's own row.
    bool fold(const Addition& addition, std::int64_t utc_ms);
    std::vector<Epoch> open_epochs();
    /// The one way to recover: folds the epoch's log, stops its games' clocks, and releases them.
    void close_epoch(Epoch epoch, std::int64_t utc_ms);

private:
    /// The game's record with the additions, or nothing, with the game set aside, if they do not fit it.
    std::optional<std::string> extended_record(GameNumber game, const std::vector<Addition>& additions);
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
