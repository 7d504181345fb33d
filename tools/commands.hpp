#pragma once

// The commands of `match3`. Each returns the exit status, 0 or 1, and throws `std::runtime_error` for status 2.

#include <cstdint>
#include <string>
#include <vector>

namespace match3::tools {

struct TraceOptions {
    std::string level;
    std::uint64_t seed = 0;
    std::vector<std::string> swaps;
};
int trace(const TraceOptions& options, bool as_json);

struct BenchCoreOptions {
    std::string level = "classic";
    std::int64_t moves = 1'000'000;
    bool diff = false;
};
int bench_core(const BenchCoreOptions& options, bool json);

struct BenchPairingOptions {
    int players = 10'000;
};
int bench_pairing(const BenchPairingOptions& options, bool json);

struct BotOptions {
    std::string url;
    std::string mode;
    std::string level;
    int players = 1;
    int games = 1;
    /// 0: only in a game that would otherwise not end.
    std::uint32_t resign_after = 0;
    bool together = false;
    std::string save;
    /// With these two, each player comes through a simulated backend, which grants what the next two say.
    std::string admin_url;
    std::string admin_token_file;
    std::uint32_t boosters = 0;
    std::uint32_t continues = 0;
};
int bot(const BotOptions& options, bool json);

struct LoadOptions {
    std::string url;
    std::string level = "classic";
    int players = 0;
    /// 0: flat out.
    double rate = 0;
    double seconds = 0;
    double warm_up = 1;
    int server_pid = 0;
    bool sleep = false;
};
int load(const LoadOptions& options, bool json);

enum class AdminAction : std::uint8_t {
    status,
    nodes,
    drain,
    undrain,
    move_webhook,
    reload_levels,
    games,
    game,
    replay,
    grant_continue,
    grant_boosters,
    end_game,
    cancel_game,
    search,
    player,
    history,
    ban,
    unban,
    clear_name,
    progress,
    social,
    reports,
    dismiss,
    clear,
    hide,
    mark_test,
    void_game,
    hold,
    undo,
    log,
    flagged,
    evidence,
    leaderboards,
    leaderboard,
    set_leaderboard,
    events
};
/// A text that is empty was not given.
struct AdminOptions {
    AdminAction action = AdminAction::status;
    std::string url;
    std::string token;
    std::string token_file;
    std::string data;
    /// A game's, a player's, a node's, an action's or a leaderboard's.
    std::string id;
    std::string studio_id;
    std::string game;
    std::string player;
    std::string query;
    std::string by;
    std::string reason;
    std::string before;
    std::string after;
    std::string save;
    int limit = 100;
    int number = 0;
    int moves = 0;
    std::string booster;
    int count = 1;
    std::string request_key;
    std::string title;
    std::string tally;
    std::string cause;
    std::string message;
    /// 0 if they were not given.
    int days = 0;
    int hours = 0;
    int first = 0;
    std::string starts;
    std::string ends;
    /// Negative if it was not given.
    int grace_seconds = -1;
};
int admin(const AdminOptions& options, bool json);

/// A text that is empty was not given.
struct DatabaseOptions {
    std::string data;
    std::string database;
};
int migrate(const DatabaseOptions& options, bool json);

}  // namespace match3::tools
