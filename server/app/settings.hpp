#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/anticheat/thresholds.hpp"
#include "server/api/webhook_messages.hpp"
#include "server/domain/limits.hpp"
#include "server/net/network.hpp"
#include "server/oidc/provider_settings.hpp"

namespace match3::server {

enum class Task : std::uint8_t { serve, check_config, health_check, backup, restore, after_restore };

/// Each text is a file's path, or empty.
struct TlsSettings {
    std::string cert;
    std::string key;
    /// Without a pair of its own, the admin port has the public one's.
    bool admin = false;
    std::string admin_cert;
    std::string admin_key;
};

struct Settings {
    Task task = Task::serve;
    /// For a backup or a restore.
    std::string backup_file;

    Address listen{"127.0.0.1", 8080};
    Address admin_listen{"127.0.0.1", 9090};
    TlsSettings tls;
    /// With no host, each is worked out.
    Address node_listen;
    Address node_address;
    std::string data = "./data";
    /// Empty for each of these means the built-in or generated one.
    std::string database;
    std::string admin_token;
    std::string node_secret;
    std::string game;
    std::string levels;
    std::string themes;
    std::string web;
    std::string log_level = "info";
    std::string log_format = "text";
    bool show_level_problems = false;
    TrustedProxies trusted_proxies;
    AllowedOrigins allowed_origins;
    AllowedOrigins frame_ancestors;
    std::vector<oidc::ProviderSettings> providers;
    /// Empty for none. It may hold a password.
    std::string webhook_url;
    WebhookSecrets webhook_secrets;
    KeySettings keys;
    bool published = true;
    bool ranked_guests = true;
    bool rate_limits = true;
    /// Its two times are those of `limits`.
    PortLimits port;
    Limits limits{.counts_games = true, .feed_starts = true};
    std::string detection = "ranked";
    anticheat::Thresholds thresholds;

    /// A line for each setting with a value, with no secret in it.
    std::string summary;
    std::vector<std::string> warnings;
};

inline constexpr std::size_t min_admin_token_length = 16;

/// From flags, then MATCH3_* variables, then the TOML file, then the defaults. Gives nothing if it has printed the help
/// or the version. Throws `std::runtime_error`, naming the setting and where it came from.
[[nodiscard]] std::optional<Settings> read_settings(int argc, const char* const* argv);

}  // namespace match3::server
