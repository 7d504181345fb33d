#pragma once

#include <optional>
#include <string>

#include "server/net/network.hpp"
#include "server/node/limits.hpp"

namespace match3::server {

struct Settings {
    Address listen{"127.0.0.1", 8080};
    Address admin_listen{"127.0.0.1", 9090};
    std::string data = "./data";
    /// Empty for each of these means the built-in or generated one.
    std::string admin_token;
    std::string levels;
    std::string themes;
    std::string web;
    std::string log_level = "info";
    int max_connections = 50'000;
    Limits limits;
};

inline constexpr std::size_t min_admin_token_length = 16;

/// From flags, then MATCH3_* variables, then the TOML file, then the defaults. Gives nothing if it has printed the help
/// or the version. Throws `std::runtime_error`, naming the setting and where it came from.
[[nodiscard]] std::optional<Settings> read_settings(int argc, const char* const* argv);

}  // namespace match3::server
