#pragma once

// The commands under `match3 level`. They end as those of commands.hpp do.

#include <string>
#include <vector>

namespace match3::tools {

/// The server's settings of the same names. A text that is empty was not given.
struct LevelSettingOptions {
    std::string config;
    std::string game;
    std::string themes;
    std::string timed_level;
    std::string race_level;
    std::string duel_level;
};

struct LevelCheckOptions {
    std::vector<std::string> paths;
    LevelSettingOptions server;
};
int level_check(const LevelCheckOptions& options, bool json);

struct LevelRateOptions {
    std::string level;
    int games = 1'000;
    /// Empty: all of them.
    std::vector<std::string> bots;
    std::string html;
    /// Each is a booster's name, with or without "=COUNT", or "level".
    std::vector<std::string> boosters;
    /// A server's admin port, with its token as `match3 admin` takes it.
    std::string like;
    std::string token;
    std::string token_file;
    std::string data;
};
int level_rate(const LevelRateOptions& options, bool json);

struct LevelPlayOptions {
    std::string file;
    std::string listen = "127.0.0.1:0";
    LevelSettingOptions server;
    bool no_browser = false;
};
int level_play(const LevelPlayOptions& options, bool json);

struct LevelEditOptions {
    std::string path;
    std::string listen = "127.0.0.1:0";
    /// Whose art to draw with, for levels that are in no game's folder.
    std::string game;
    bool no_browser = false;
};
int level_edit(const LevelEditOptions& options, bool json);

struct LevelImportOptions {
    std::string file;
    /// Empty: standard output.
    std::string out;
    /// The symbol of a cell that holds nothing.
    std::string blank = ".";
    /// The property of a tile that holds its symbol.
    std::string property = "token";
    bool force = false;
};
int level_import(const LevelImportOptions& options, bool json);

}  // namespace match3::tools
