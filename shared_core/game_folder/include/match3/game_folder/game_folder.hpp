#pragma once

// A whole game: game.toml, with the levels, themes, pictures, sounds and translations beside it. A folder on disk, the
// built-in game and a published version all become `GameFiles`, and from then on are treated alike.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "match3/level_file/level_check.hpp"
#include "match3/names/names.hpp"

namespace match3 {

/// The bytes of each file, by its path from the top of the folder.
using GameFiles = std::map<std::string, std::string, std::less<>>;

// A server holds them all in memory.
inline constexpr std::size_t max_game_bytes = 128 * 1024 * 1024;
inline constexpr std::size_t max_game_files = 30'000;

struct Icon {
    enum class Purpose : std::uint8_t { favicon, app, maskable, apple };

    std::string path;
    Purpose purpose{};
    /// Such as "image/png".
    std::string type;
    /// 0 for SVG.
    int width = 0;
    int height = 0;
};

/// What a player's phone knows of the app. Whatever game.toml leaves out, and has no default for, is empty.
struct AppInfo {
    std::string name;
    std::string short_name;
    std::string description;
    /// The main one.
    std::string theme;
    std::vector<std::string> themes;
    std::string logo;
    std::vector<Icon> icons;
    /// As "#rrggbb".
    std::string theme_color;
    std::string background_color;
    std::string privacy;
    std::string terms;
    std::string support;
    std::string version;
    std::string oldest_version;
    std::string app_store;
    std::string play_store;
    /// Those on offer. The first is the default.
    std::vector<std::string> languages;
};

struct CompetitionSeries;

struct Chapter {
    std::string name;
    /// Ids, in the order of play. There is at least one.
    std::vector<std::string> levels;
    /// The stars that a player needs for its first level.
    std::uint32_t gate = 0;
    std::string theme;
};

struct SocialRules;

/// The texts of one language, by their keys.
using Messages = std::map<std::string, std::string, std::less<>>;

struct Experiments;

struct Economy;

struct GameFolder {
    AppInfo app;
    /// In the order of their ids.
    std::vector<LevelFile> levels;
    std::vector<Chapter> chapters;
    /// Its tournaments, leagues and seasons.
    std::vector<std::shared_ptr<const CompetitionSeries>> competitions;
    // These three hold ids.
    std::vector<std::string> practice;
    std::vector<std::string> daily;
    std::map<Mode, std::string> mode_levels;
    /// social.hpp describes them. Null if it has neither friends nor challenges.
    std::shared_ptr<const SocialRules> social;
    /// The game's own, by the language's tag.
    std::map<std::string, Messages, std::less<>> translations;
    NameFilter names;
    /// Null if it has none. experiments.hpp describes them.
    std::shared_ptr<const Experiments> experiments;
    /// economy.hpp describes it. Null only in a game that no game.toml was read for.
    std::shared_ptr<const Economy> economy;
    /// What browsers may fetch: themes, pictures, sounds and translations.
    GameFiles public_files;
};

struct FolderReading {
    GameFiles files;
    /// About the files that were left out.
    std::vector<Finding> findings;
};

/// The files that belong to the game, and no others. Throws `UnreadableFile`.
[[nodiscard]] FolderReading read_game_files(const std::string& folder);
[[nodiscard]] GameFiles built_in_game_files();

/// A server's settings that bear on its game.
struct GameOptions {
    /// Stands before each path in findings, as in "my-game/".
    std::string label;
    /// Folders whose files are added to the game's, and replace those with the same names.
    std::string levels;
    std::string themes;
    /// Ids, in place of the game's own choice.
    std::map<Mode, std::string> mode_levels;
    /// The client is not our page, so any theme, tile or message may be right.
    bool own_client = false;
};

struct CheckedGame {
    /// Of no use after a refusal.
    GameFolder game;
    /// Each file's are together.
    std::vector<Finding> findings;
    /// The first that was found.
    std::optional<FileProblem> refusal;
};

// Both throw `UnreadableFile` for a folder that cannot be read.

[[nodiscard]] CheckedGame check_game(GameFiles files, const GameOptions& options = {});
/// The built-in game if `folder` is empty.
[[nodiscard]] CheckedGame check_game_folder(const std::string& folder, GameOptions options = {});

/// The tiles of a game's themes, for checking a level apart from its game.
[[nodiscard]] ThemeTiles theme_tiles(const GameFolder& game);

}  // namespace match3
