#pragma once

// The commands of `match3` that work on replays. They return and throw as those of commands.hpp do.

#include <string>
#include <vector>

#include "tools/commands.hpp"

namespace match3::tools {

/// Whose signature makes a replay good. One of the three must be given.
struct TrustOptions {
    std::vector<std::string> keys;
    /// Of a server, whose keys are trusted too.
    std::string url;
    bool any_signer = false;
};

struct VerifyOptions : TrustOptions {
    std::vector<std::string> paths;
};
int verify(const VerifyOptions& options, bool json);

struct ReplayShowOptions : TrustOptions {
    std::string file;
};
int replay_show(const ReplayShowOptions& options, bool json);

struct AuditOptions : DatabaseOptions {
    std::vector<std::string> keys;
};
int audit(const AuditOptions& options, bool json);

struct BenchVerifyOptions {
    int rounds = 100;
};
int bench_verify(const BenchVerifyOptions& options, bool json);

/// A text that is empty was not given.
struct AdminReplayOptions {
    enum class Action : std::uint8_t { keys, rotate_key, revoke_key, export_replays };

    const AdminOptions* access = nullptr;
    Action action = Action::keys;
    std::string key;
    std::string folder;
    std::string player;
    std::string studio_id;
    std::string mode;
    std::string from;
    std::string until;
};
int admin_replays(const AdminReplayOptions& options, bool json);

}  // namespace match3::tools
