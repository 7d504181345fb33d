#include "server/app/settings.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>

#include "match3/replay/record.hpp"
#include "match3/toml_file/secrets.hpp"
#include "match3/toml_file/toml_file.hpp"
#include "server/app/setting.hpp"
#include "server/db/postgres.hpp"
#include "server/domain/reports.hpp"
#include "server/log/text.hpp"
#include "server/oidc/settings_table.hpp"

namespace match3::server {
namespace {

constexpr std::string_view variable_prefix = "MATCH3_";
constexpr std::string_view file_suffix = "-file";
// It is tried against backups at leisure, so it must be random, and as long as 128 bits are in hexadecimal.
constexpr std::size_t min_wrapping_secret_length = 32;

/// "on", "off", or a list of modes.
std::optional<std::set<Mode>> read_modes(const std::string& text) {
    bool all = false;
    if (!Setting::on_off("", "", all).set(text)) {
        return all ? every_mode() : std::set<Mode>();
    }
    std::set<Mode> modes;
    for (const std::string& word : split_list(toml_file::upper_case(text))) {
        const auto is_meant = [&](const ModeSpec& spec) {
            return word == toml_file::upper_case(name_of_mode(spec.mode)) || (word == "PRACTICE" && spec.practice);
        };
        const auto found = std::find_if(mode_specs().begin(), mode_specs().end(), is_meant);
        if (found == mode_specs().end()) return std::nullopt;
        modes.insert(found->mode);
    }
    return modes;
}

std::vector<Setting> describe(Settings& settings) {
    constexpr int most = 1'000'000;
    Limits& limits = settings.limits;
    PortLimits& port = settings.port;
    ModeSettings& modes = limits.modes;
    anticheat::Thresholds& thresholds = settings.thresholds;
    const auto set_proxies = [&settings](const std::string& list) -> std::optional<std::string> {
        const auto proxies = TrustedProxies::parse(toml_file::upper_case(list) == "NONE" ? "" : list);
        if (!proxies) return "addresses or ranges, as in 127.0.0.1,10.0.0.0/8, or none";
        settings.trusted_proxies = *proxies;
        return std::nullopt;
    };
    const auto set_client_modes = [&limits](const std::string& text) -> std::optional<std::string> {
        const auto chosen = read_modes(text);
        if (!chosen) return "on, off, or some of campaign, solo, timed, daily, race and duel";
        limits.client_modes = *chosen;
        return std::nullopt;
    };
    const auto set_database = [&settings](const std::string& url) {
        settings.database = url;
        return check_postgres_url(url);
    };
    return {
        Setting::address("listen", "Where players connect; port 0 picks a free one", settings.listen),
        Setting::address("admin-listen", "Where the admin API and /metrics are served", settings.admin_listen),
        Setting::text("tls-cert", "FILE", "A certificate chain in PEM form, for TLS on the public port",
                      settings.tls.cert),
        Setting::text("tls-key", "FILE", "Its private key. Both are read again when they change", settings.tls.key),
        Setting::on_off("admin-tls", "Whether the admin port speaks TLS too, with the same pair", settings.tls.admin),
        Setting::text("admin-tls-cert", "FILE", "Turns that on, with a certificate of its own",
                      settings.tls.admin_cert),
        Setting::text("admin-tls-key", "FILE", "Its private key", settings.tls.admin_key),
        Setting::text("data", "DIR", "Holds the embedded database; made if missing", settings.data),
        {"database", "URL", "postgres://USER:PASSWORD@HOST/NAME, which nodes may share [embedded, in DIR]",
         set_database, "", true},
        Setting::address("node-listen", "Where other nodes connect [a free port, at this machine's address]",
                         settings.node_listen),
        Setting::address("node-address", "Where they are told to connect, if that differs", settings.node_address),
        Setting::token("node-secret", "Nodes link only if they have the same, so that a backup is not enough",
                       settings.node_secret, min_admin_token_length),
        Setting::number("drain-seconds", "The longest that a node takes to hand its games over", limits.drain_seconds,
                        0, 600),
        Setting::token("admin-token", "Guards the admin API [made once, in DIR/admin-token]", settings.admin_token,
                       min_admin_token_length),
        Setting::number("staff-session-hours", "How long a member of staff stays signed in", limits.staff_session_hours,
                        1, 720),
        Setting::token("wrapping-secret", "Encrypts the key that signs replays, so that no backup holds it",
                       settings.keys.wrapping_secret, min_wrapping_secret_length),
        Setting::public_key("replace-signing-key", "Replaces this key if the secret that wrapped it is not given",
                            settings.keys.replace),
        Setting::public_keys("revoked-keys", "Signing keys that stay revoked, whatever backup is restored",
                             settings.keys.revoked),
        Setting::on_off("feed-starts",
                        "Whether the feed tells of each new game; statistics need it for games that are left",
                        settings.limits.feed_starts),
        Setting::secret_url("webhook-url", "Where each event of the feed is posted", settings.webhook_url),
        Setting::webhook_secrets("webhook-secret", "Signs them, as whsec_BASE64; give two while you change it",
                                 settings.webhook_secrets),
        {"trusted-proxies", "LIST", "Whose X-Forwarded-For is believed [loopback if listening there, else none]",
         set_proxies},
        Setting::origins("allowed-origins", "Other sites whose pages may use /ws and the API",
                         settings.allowed_origins),
        Setting::origins("frame-ancestors", "Other sites that may show the page in a frame", settings.frame_ancestors),
        Setting::path_prefix("path-prefix", "The path at which a proxy serves this, as in /games/frog",
                             port.path_prefix),
        Setting::text("game", "DIR", "A game's folder, with its game.toml [the built-in game]. SIGHUP reloads",
                      settings.game),
        Setting::on_off("published", "Whether a version that was published wins over --game", settings.published),
        Setting::text("levels", "DIR", "More levels; those in DIR/campaign join the campaign. SIGHUP reloads",
                      settings.levels),
        Setting::on_off("show-level-problems", "Tells players why a reload failed; for designers",
                        settings.show_level_problems),
        Setting::text("themes", "DIR", "More themes for the client, each a NAME.json", settings.themes),
        Setting::text("web", "DIR", "Serves these files in place of the built-in client", settings.web),
        Setting::on_off("guests", "Whether anybody may make an account without signing in", limits.guests),
        Setting::on_off("ranked-guests", "Whether guests get ratings and leaderboard entries", settings.ranked_guests),
        Setting::number("guest-trial-games", "How many games a new guest plays before it is on leaderboards",
                        limits.guest_trial_games, 0, 1'000),
        {"client-games", "LIST", "The modes that players may start without a backend, or on or off for all",
         set_client_modes, "on"},
        Setting::number("keep-games-days", "Deletes ended games and events after this long; 0: never",
                        limits.keep_games_days, 0, 36'500),
        Setting::number("keep-unplayed-days", "The same for unranked games in which nobody moved",
                        limits.keep_unplayed_days, 0, 36'500),
        Setting::number("keep-unused-guests-days", "The same for absent guests with no name and no game",
                        limits.keep_unused_guests_days, 0, 36'500),
        Setting::number("keep-routine-changes-days", "The same for backends' everyday calls in the log of changes",
                        limits.keep_routine_changes_days, 0, 36'500),
        Setting::choice("log-level", "The least that is logged", settings.log_level,
                        {"debug", "info", "warn", "error"}),
        Setting::choice("log-format", "Of the log, which goes to standard error", settings.log_format,
                        {"text", "json"}),
        Setting::on_off("limits", "off lifts the rate and per-address limits, for load tests", settings.rate_limits),
        Setting::number("max-connections", "On the public port", port.connections, 1, most),
        Setting::number("max-connections-per-address", "Of those, from one address", port.connections_per_address, 1,
                        most),
        Setting::number("max-message-bytes", "From a client, on a WebSocket", port.message_bytes, 512, most),
        Setting::number("max-body-bytes", "Of a request", port.body_bytes, 512, most),
        Setting::number("max-json-depth", "How deeply a message or a body may nest", limits.json_depth, 8, 64),
        Setting::number("max-send-queue-bytes", "What may wait for a client to read it", port.send_queue_bytes, 16'384,
                        64 * most),
        Setting::number("max-handshake-seconds", "For TLS and the first request, and again for the Hello",
                        limits.handshake_seconds, 1, 600),
        Setting::number("max-idle-seconds", "Silence after which a connection is closed", limits.idle_seconds, 1,
                        86'400),
        Setting::number("max-stall-ms", "A commit or a freeze this long pauses play and clocks", limits.stall_ms, 1'000,
                        600'000),
        Setting::number("max-requests-per-minute", "To the API from one address", limits.requests_per_minute, 1,
                        10 * most),
        Setting::number("max-messages-per-second", "From one connection", limits.messages_per_second, 1, most),
        Setting::number("max-guests-per-minute", "From one address", limits.guests_per_minute, 1, most),
        Setting::number("max-account-changes-per-minute", "From one address", limits.account_changes_per_minute, 1,
                        most),
        Setting::number("max-reports-per-day", "Of other players, from one player", limits.reports_per_day, 1, 100),
        Setting::number("max-queue-blocks", "How many of a player's latest blocks the queues respect",
                        limits.queue_blocks, 0, max_blocks),
        Setting::number("max-transfers-per-minute", "Tries at a transfer or recovery code from one address",
                        limits.transfers_per_minute, 1, most),
        Setting::number("max-staff-sign-ins-per-minute", "Tries at staff's sign-in from one address",
                        limits.staff_sign_ins_per_minute, 1, most),
        Setting::number("max-starts-per-minute", "Requests for a game from one player", limits.starts_per_minute, 1,
                        most),
        Setting::number("max-starts-per-address", "The same from one address", limits.address_starts_per_minute, 1,
                        most),
        Setting::number("max-unfinished-games", "Of one player", limits.unfinished_games, 1, 1'000),
        Setting::number("commit-wait-ms", "How long a move waits for others to share its commit", limits.commit_wait_ms,
                        0, 100),
        Setting::number("max-watchers", "Of one race or duel", limits.watchers, 0, 10'000),
        Setting::number("max-room-guesses", "Wrong room codes from one account in a minute",
                        limits.room_guesses_per_minute, 1, most),
        Setting::text("timed-level", "ID", "The level of timed games [the game's]", modes.timed_level),
        Setting::number("timed-seconds", "Their time limit", modes.timed_seconds, 1, max_level_seconds),
        Setting::text("race-level", "ID", "The level of races [the game's]", modes.race_level),
        Setting::number("race-seconds", "Their time limit", modes.race_seconds, 1, max_level_seconds),
        Setting::text("duel-level", "ID", "The level of duels, which has no limit or goal [the game's]",
                      modes.duel_level),
        Setting::number("duel-moves", "In a turn", modes.duel_moves, 1, max_moves_per_turn),
        Setting::number("duel-rounds", "Each has a turn for each seat", modes.duel_rounds, 1, max_rounds),
        Setting::number("duel-turn-seconds", "The time for a turn", modes.duel_turn_seconds, 1, max_level_seconds),
        Setting::number("duel-missed-turns", "This many in a row forfeit", modes.duel_missed_turns, 1, max_rounds),
        Setting::number("grace-seconds", "How long a rival may be away before forfeiting; 0: for ever",
                        modes.grace_seconds, 0, max_grace_seconds),
        Setting::number("lag-credit-ms", "The most that a slow link is credited", modes.lag_credit_ms, 0,
                        max_lag_credit.count()),
        Setting::number("ready-seconds", "A race or duel is void unless all are ready by then", modes.ready_seconds, 1,
                        3'600),
        Setting::number("backend-ready-seconds", "The same, if a backend made it", modes.backend_ready_seconds, 1,
                        86'400),
        Setting::number("no-show-seconds", "The wait to queue after a first failure to get ready; 0: none",
                        modes.no_show_seconds, 0, 3'600),
        Setting::number("queue-window", "How far an opponent's rating may be at first", modes.queue_window, 0, 10'000),
        Setting::number("queue-widening", "What each second of waiting adds to that", modes.queue_widening, 0, 10'000),
        Setting::number("bot-wait-seconds", "The wait after which a bot is offered; 0: no bot", modes.bot_wait_seconds,
                        0, 3'600),
        Setting::number("room-seconds", "How long a private room's code lasts", modes.room_seconds, 1, 86'400),
        Setting::choice("detection", "Which games are examined for cheating", settings.detection,
                        {"off", "ranked", "all"}),
        Setting::number("flag-engine-help", "The strength at which it flags", thresholds.engine_help, 1, most),
        Setting::number("flag-foresight", "The same", thresholds.foresight, 1, most),
        Setting::number("flag-automation", "The same", thresholds.automation, 1, most),
        Setting::number("flag-win-trading", "The same", thresholds.win_trading, 1, most),
        Setting::number("honest-best-percent", "The most best swaps that pass for honest",
                        thresholds.honest_best_percent, 1, 99),
        Setting::number("honest-hasty-percent", "The same for instant swaps", thresholds.honest_hasty_percent, 1, 99),
        Setting::number("honest-even-percent", "The same for equal think times", thresholds.honest_even_percent, 1, 99),
        Setting::number("honest-thrown-percent", "The same for a pair's thrown games", thresholds.honest_thrown_percent,
                        1, 99),
    };
}

/// A name under which a setting can be given. A secret has two.
struct Way {
    Setting* setting;
    bool names_a_file = false;
    std::string from_flag;

    [[nodiscard]] std::string name() const { return setting->name + std::string(names_a_file ? file_suffix : ""); }
    [[nodiscard]] std::string flag() const { return "--" + name(); }
    [[nodiscard]] std::string variable() const { return std::string(variable_prefix) + toml_file::upper_case(key()); }
    [[nodiscard]] std::string key() const {
        std::string text = name();
        std::replace(text.begin(), text.end(), '-', '_');
        return text;
    }
};

/// Returns the mistake, if there is one. `called` is the way's name in this source.
std::optional<std::string> give(const Way& way, const std::string& value, const char* source,
                                const std::string& called) {
    Setting& setting = *way.setting;
    if (way.names_a_file && setting.source == source) return called + " is given beside the secret itself; keep one";
    const auto expected = setting.set(way.names_a_file ? read_secret(value) : value);
    if (expected) return called + (way.names_a_file ? " must name a file that holds " : " must be ") + *expected;
    setting.value = value;
    setting.source = source;
    return std::nullopt;
}

std::string text_of(const toml::node& node, const Way& way) {
    if (node.is_string()) return node.as_string()->get();
    if (way.setting->kind == Setting::number_kind)
        return node.is_integer() ? std::to_string(node.as_integer()->get()) : "";
    if (node.is_boolean() && (way.setting->kind == Setting::on_off_kind || way.setting->kind == "LIST"))
        return node.as_boolean()->get() ? "on" : "off";
    if (way.setting->kind == Setting::on_off_kind) return "";
    if (way.setting->kind != "LIST" || !node.is_array()) return toml_file::as_text(node, way.key());
    std::string list;
    for (const toml::node& each : *node.as_array())
        list += (list.empty() ? "" : ",") + toml_file::as_text(each, way.key());
    return list;
}

void read_config_file(const std::string& path, const std::vector<Way>& ways, Settings& settings) {
    const toml::table file = toml_file::parse(read_file(path, toml_file::max_bytes), path);
    std::vector<std::string> keys{"sign_in"};
    std::transform(ways.begin(), ways.end(), std::back_inserter(keys), std::mem_fn(&Way::key));
    toml_file::allow_keys(file, std::vector<std::string_view>(keys.begin(), keys.end()));
    for (const Way& way : ways) {
        const toml::node* node = file.get(way.key());
        if (node == nullptr) continue;
        if (const auto mistake = give(way, text_of(*node, way), "file", way.key()))
            toml_file::fail(node->source(), *mistake);
    }
    if (const toml::node* table = file.get("sign_in")) settings.providers = oidc::read_providers(*table);
}

void read_variables(const std::vector<Way>& ways) {
    for (const Way& way : ways) {
        const char* value = std::getenv(way.variable().c_str());
        if (value == nullptr || *value == '\0') continue;
        if (const auto mistake = give(way, value, "variable", way.variable())) throw std::runtime_error(*mistake);
    }
}

/// An unknown variable cannot be refused: Kubernetes, for one, sets MATCH3_PORT for a service of that name.
std::vector<std::string> likely_misspelled_variables(const std::vector<Way>& ways) {
    std::vector<std::string> names{"CONFIG"};
    for (const Way& way : ways) names.push_back(toml_file::upper_case(way.key()));
    const std::vector<std::string_view> known(names.begin(), names.end());
    std::vector<std::string> warnings;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string variable(*entry, std::strcspn(*entry, "="));
        if (!variable.starts_with(variable_prefix) || variable == "MATCH3_ADMIN_URL") continue;  // the tool's
        const std::string name = variable.substr(variable_prefix.size());
        const std::string message = unknown("setting", name, known);
        if (std::find(known.begin(), known.end(), name) == known.end() && message.ends_with('?')) {
            warnings.push_back("a MATCH3_ variable is ignored: " + message);
        }
    }
    return warnings;
}

void add_tasks(CLI::App& app, Settings& settings) {
    CLI::App& group = *app.add_option_group("In place of serving")->require_option(0, 1);
    const auto flag = [&](const char* name, const char* help, Task task) {
        group.add_flag_callback(
            name, [&settings, task] { settings.task = task; }, help);
    };
    const auto with_file = [&](const char* name, const char* help, Task task) {
        const auto choose = [&settings, task](const std::string& file) {
            settings.task = task;
            settings.backup_file = file;
        };
        group.add_option_function<std::string>(name, choose, help)->type_name("FILE");
    };
    flag("--check-config", "Check the settings, the levels and the database's release, and print the settings",
         Task::check_config);
    flag("--health-check", "Exit with 0 if the server on the admin port is ready, else with 1", Task::health_check);
    with_file("--backup", "Back the database up, also while a server uses it; - is standard output", Task::backup);
    with_file("--restore", "Replace the database with a backup; - is standard input", Task::restore);
    flag("--after-restore", "Void the unfinished games of a PostgreSQL database that has been restored",
         Task::after_restore);
}

/// Returns false if it has printed the help or the version.
bool parse_flags(CLI::App& app, int argc, const char* const* argv) {
    try {
        app.allow_extras()->parse(argc, argv);
    } catch (const CLI::Success& asked) {
        app.exit(asked);
        return false;
    } catch (const CLI::ParseError& error) {
        throw std::runtime_error(std::string(error.what()) + "; see --help");
    }
    if (app.remaining().empty()) return true;
    std::vector<std::string> flags;
    for (const CLI::Option* option : std::as_const(app).get_options()) flags.push_back(option->get_name());
    for (const CLI::Option* option : std::as_const(app).get_subcommands({}).at(0)->get_options())
        flags.push_back(option->get_name());
    const std::string extra = app.remaining().front();
    if (looks_like_postgres_url(extra)) throw std::runtime_error("a database's URL needs --database before it");
    // What follows "=" may be a secret.
    throw std::runtime_error(
        unknown("flag", extra.substr(0, extra.find('=')), std::vector<std::string_view>(flags.begin(), flags.end())));
}

/// Players can only reach a port on loopback through a proxy on this machine.
void trust_local_proxy(std::vector<Setting>& all) {
    Setting& proxies = *std::ranges::find(all, "trusted-proxies", &Setting::name);
    if (proxies.source != "default") return;
    proxies.value = "127.0.0.1,::1";
    proxies.set(proxies.value);
}

void require_together(const std::vector<Setting>& all, const std::string& one, const std::string& other) {
    const auto given = [&](const std::string& name) {
        return !std::ranges::find(all, name, &Setting::name)->value.empty();
    };
    if (given(one) != given(other))
        throw std::runtime_error(given(one) ? one + " needs " + other : other + " needs " + one);
}

void check_tls(const std::vector<Setting>& all, TlsSettings& tls) {
    require_together(all, "tls-cert", "tls-key");
    require_together(all, "admin-tls-cert", "admin-tls-key");
    if (std::ranges::find(all, "admin-tls", &Setting::name)->source == "default") tls.admin = !tls.admin_cert.empty();
    if (tls.admin && tls.cert.empty() && tls.admin_cert.empty()) {
        throw std::runtime_error("admin-tls needs tls-cert and tls-key, or admin-tls-cert and admin-tls-key");
    }
}

std::string summary_of(const std::vector<Setting>& all) {
    constexpr std::size_t name_width = 32;
    std::string summary;
    for (const Setting& setting : all) {
        if (setting.value.empty()) continue;
        summary += setting.name + std::string(name_width - std::min(setting.name.size(), name_width - 1), ' ') +
                   (setting.secret ? "(secret)" : setting.value) +
                   (setting.source == "default" ? "" : "  (" + setting.source + ")") + "\n";
    }
    return summary;
}

}  // namespace

std::optional<Settings> read_settings(int argc, const char* const* argv) {
    Settings settings;
    std::vector<Setting> all = describe(settings);
    std::vector<Way> ways;
    for (Setting& setting : all) {
        ways.push_back({&setting});
        if (setting.secret) ways.push_back({&setting, true});
    }

    CLI::App app("The match3 game server.", "match3-server");
    app.get_formatter()->column_width(38);
    app.set_version_flag("--version", "match3-server " MATCH3_VERSION);
    std::string config;
    app.add_option("--config", config, "A TOML file of settings")->type_name("FILE")->envname("MATCH3_CONFIG");
    for (Way& way : ways) {
        const Setting& setting = *way.setting;
        const std::string help = setting.help + (setting.value.empty() ? "" : " [" + setting.value + "]");
        app.add_option(way.flag(), way.from_flag, way.names_a_file ? "The same, from a file" : help)
            ->type_name(way.names_a_file ? "FILE" : setting.kind)
            ->take_last();
    }
    add_tasks(app, settings);
    app.footer(
        "Each setting is also a variable, as in MATCH3_ADMIN_LISTEN, and a key in the file, as in admin_listen.");
    if (!parse_flags(app, argc, argv)) return std::nullopt;

    if (!config.empty()) read_config_file(config, ways, settings);
    read_variables(ways);
    for (const Way& way : ways) {
        if (app.count(way.flag()) == 0) continue;
        if (const auto mistake = give(way, way.from_flag, "flag", way.flag())) throw std::runtime_error(*mistake);
    }
    check_tls(all, settings.tls);
    if (is_loopback(settings.listen.host)) trust_local_proxy(all);
    require_together(all, "webhook-url", "webhook-secret");
    Limits& limits = settings.limits;
    limits.webhook = !settings.webhook_url.empty();
    limits.detection = settings.detection != "off";
    settings.port.handshake = std::chrono::seconds(limits.handshake_seconds);
    settings.port.idle = std::chrono::seconds(limits.idle_seconds);
    if (!settings.rate_limits) {
        limits.messages_per_second = limits.requests_per_minute = limits.guests_per_minute = 0;
        limits.starts_per_minute = limits.address_starts_per_minute = limits.shared_games_per_minute = 0;
        limits.staff_sign_ins_per_minute = 0;
        limits.room_guesses_per_minute = limits.account_changes_per_minute = settings.port.connections_per_address = 0;
    }
    settings.warnings = likely_misspelled_variables(ways);
    settings.summary = summary_of(all);
    for (const oidc::ProviderSettings& provider : settings.providers)
        settings.summary += "sign_in." + provider.name + "  " + provider.issuer + "  (file)\n";
    return settings;
}

}  // namespace match3::server
