#include "server/app/settings.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <functional>
#include <vector>

#include "match3/toml_file/toml_file.hpp"

namespace match3::server {
namespace {

/// Returns what the value should have been, if it is not valid.
using Setter = std::function<std::optional<std::string>(const std::string&)>;

struct Setting {
    /// As a flag has it; a key in the file has "_" for "-", and a variable is that in capitals after MATCH3_.
    std::string name;
    std::string kind;
    std::string help;
    Setter set;
    std::string from_flag;
};

std::optional<int> whole_number(std::string_view text, int least, int most) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool valid = error == std::errc() && end == text.data() + text.size() && value >= least && value <= most;
    return valid ? std::optional(value) : std::nullopt;
}

Setting number(std::string name, const std::string& help, int& target, int least, int most) {
    return {std::move(name), "N", help + " [" + std::to_string(target) + "]",
            [&target, least, most](const std::string& text) -> std::optional<std::string> {
                const auto value = whole_number(text, least, most);
                if (!value) return "a whole number from " + std::to_string(least) + " to " + std::to_string(most);
                target = *value;
                return std::nullopt;
            }};
}

Setting address(std::string name, const std::string& help, Address& target) {
    return {
        std::move(name), "HOST:PORT", help + " [" + to_string(target) + "]",
        [&target](const std::string& text) -> std::optional<std::string> {
            const std::size_t colon = text.rfind(':');
            const bool has_host = colon != std::string::npos && colon != 0;
            const auto port = has_host ? whole_number(text.substr(colon + 1), 0, UINT16_MAX) : std::nullopt;
            if (!port) return "HOST:PORT, as in 127.0.0.1:8080";
            const bool bracketed = text.front() == '[' && text[colon - 1] == ']';
            target = {bracketed ? text.substr(1, colon - 2) : text.substr(0, colon), static_cast<std::uint16_t>(*port)};
            return std::nullopt;
        }};
}

Setting text(std::string name, std::string kind, std::string help, std::string& target, std::size_t least_length = 1) {
    return {std::move(name), std::move(kind), std::move(help),
            [&target, least_length](const std::string& value) -> std::optional<std::string> {
                if (value.size() < least_length) return "at least " + std::to_string(least_length) + " characters long";
                target = value;
                return std::nullopt;
            }};
}

Setting choice(std::string name, const std::string& help, std::string& target, const std::vector<std::string>& words) {
    const std::string listed = CLI::detail::join(words, "|");
    return {std::move(name), listed, help + " [" + target + "]",
            [&target, words, listed](const std::string& value) -> std::optional<std::string> {
                if (std::find(words.begin(), words.end(), value) == words.end()) return "one of " + listed;
                target = value;
                return std::nullopt;
            }};
}

std::vector<Setting> describe(Settings& settings, std::string& limits) {
    constexpr int most = 1'000'000;
    return {
        address("listen", "Where players connect; port 0 picks a free one", settings.listen),
        address("admin-listen", "Where the admin API and /metrics are served", settings.admin_listen),
        text("data", "DIR", "Holds the database; made if missing [" + settings.data + "]", settings.data),
        // Refused out loud, so that nobody takes the embedded database for the one that they named.
        {"database", "URL", "Not available: the only database is the embedded one",
         [](const std::string&) { return "left unset: this release has only the embedded database"; }},
        text("admin-token", "TOKEN", "Guards the admin API [made once, in DIR/admin-token]", settings.admin_token,
             min_admin_token_length),
        text("levels", "DIR", "More levels; those in DIR/campaign join the campaign", settings.levels),
        text("themes", "DIR", "More themes for the client, each a NAME.json", settings.themes),
        text("web", "DIR", "Serves these files in place of the built-in client", settings.web),
        choice("log-level", "The least that is logged", settings.log_level, {"debug", "info", "warn", "error"}),
        choice("limits", "off lifts the rate and per-address limits, for load tests", limits, {"on", "off"}),
        number("max-connections", "On the public port", settings.max_connections, 1, most),
        number("max-messages-per-second", "From one connection", settings.limits.messages_per_second, 1, most),
        number("max-guests-per-minute", "From one address", settings.limits.guests_per_minute, 1, most),
        number("max-unfinished-games", "Of one player", settings.limits.unfinished_games, 1, 1'000),
        number("commit-wait-ms", "How long a move waits for others to share its commit", settings.limits.commit_wait_ms,
               0, 100),
    };
}

std::string key_of(const Setting& setting) {
    std::string key = setting.name;
    std::replace(key.begin(), key.end(), '-', '_');
    return key;
}

void read_config_file(const std::string& path, const std::vector<Setting>& all) {
    const toml::table file = toml_file::parse(read_file(path, toml_file::max_bytes), path);
    std::vector<std::string> keys;
    std::transform(all.begin(), all.end(), std::back_inserter(keys), key_of);
    toml_file::allow_keys(file, std::vector<std::string_view>(keys.begin(), keys.end()));
    for (std::size_t i = 0; i < all.size(); ++i) {
        const toml::node* node = file.get(keys[i]);
        if (node == nullptr) continue;
        std::string value;
        if (all[i].kind != "N" || node->is_string()) {
            value = toml_file::as_text(*node, keys[i]);
        } else if (node->is_integer()) {
            value = std::to_string(node->as_integer()->get());
        }
        if (const auto expected = all[i].set(value)) toml_file::fail(node->source(), keys[i] + " must be " + *expected);
    }
}

void set_from(const Setting& setting, const std::string& source, const std::string& value) {
    if (const auto expected = setting.set(value)) throw std::runtime_error(source + " must be " + *expected);
}

}  // namespace

std::optional<Settings> read_settings(int argc, const char* const* argv) {
    Settings settings;
    std::string limits = "on";
    std::vector<Setting> all = describe(settings, limits);

    CLI::App app("The match3 game server.", "match3-server");
    app.footer(
        "Each setting is also a variable, as in MATCH3_ADMIN_LISTEN, and a key in the file, as in admin_listen.");
    app.get_formatter()->column_width(38);
    app.set_version_flag("--version", "match3-server " MATCH3_VERSION);
    std::string config;
    app.add_option("--config", config, "A TOML file of settings")->type_name("FILE")->envname("MATCH3_CONFIG");
    for (Setting& setting : all) {
        app.add_option("--" + setting.name, setting.from_flag, setting.help)->type_name(setting.kind)->take_last();
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& asked) {
        app.exit(asked);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw std::runtime_error(std::string(error.what()) + "; see --help");
    }

    if (!config.empty()) read_config_file(config, all);
    for (const Setting& setting : all) {
        const std::string variable = "MATCH3_" + toml_file::upper_case(key_of(setting));
        const char* value = std::getenv(variable.c_str());
        if (value != nullptr && *value != '\0') set_from(setting, variable, value);
        if (app.count("--" + setting.name) != 0) set_from(setting, "--" + setting.name, setting.from_flag);
    }
    if (limits == "off") settings.limits.messages_per_second = settings.limits.guests_per_minute = 0;
    return settings;
}

}  // namespace match3::server
