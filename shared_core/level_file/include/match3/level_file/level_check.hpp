#pragma once

// The one check of levels, for a server's start, a reload, `match3 level check` and `match3 level play`.

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "match3/level_file/level_file.hpp"
#include "match3/rules/terms.hpp"

namespace match3 {

inline constexpr std::string_view campaign_folder = "campaign";
inline constexpr std::size_t max_level_id_length = 64;

enum class Severity : std::uint8_t {
    /// No server takes the level.
    refusal,
    /// The level can be played, though not as its author meant. A server logs it, and `level check` fails.
    mistake,
    /// Its author may have meant it. A server logs it, and `level check` prints it.
    warning,
};

struct Finding {
    Severity severity;
    FileProblem problem;
};

/// The names of each theme's tiles, by the theme's name.
using ThemeTiles = std::map<std::string, std::set<std::string>>;

/// The settings of a server that decide what its levels must be.
struct LevelSettings {
    /// The id of the level that timed games, races and duels are played on.
    std::map<Mode, std::string> mode_levels;
    /// With none, the client is not ours, and any look may be right.
    ThemeTiles themes;
    /// For a file that names none.
    std::string theme = Look().theme;
};

/// A level that a game has, before it is read.
struct LevelText {
    /// It gives the id.
    std::string path;
    /// Stands for the path in findings.
    std::string label;
    std::string_view text;
    bool in_campaign = false;
    /// For if it names none.
    std::string theme;
};

struct CheckedLevels {
    /// Those that could be read, in the order of their ids.
    std::vector<LevelFile> levels;
    /// The paths of the files that were checked.
    std::vector<std::string> files;
    /// Each file's are together.
    std::vector<Finding> findings;
    /// The first refusal that was found, which may be the cause of others on earlier lines.
    std::optional<FileProblem> refusal;

    void add(Severity severity, const FileProblem& problem) {
        findings.push_back({severity, problem});
        if (severity == Severity::refusal && !refusal) refusal = problem;
    }
};

// These four throw `UnreadableFile`.

/// A game's levels, whose ids differ, with those of a server's folder if one is given. Each of the latter replaces the
/// game's level with its id.
[[nodiscard]] CheckedLevels check_levels(std::span<const LevelText> own, const std::string& folder,
                                         const LevelSettings& settings);

/// The built-in levels with those of a server's folder, if one is given; see `load_levels`.
[[nodiscard]] CheckedLevels check_level_folder(const std::string& folder, const LevelSettings& settings);

/// Only the campaign/ of such a folder, which need not hold the levels of the modes.
[[nodiscard]] CheckedLevels check_campaign_folder(const std::string& folder, const LevelSettings& settings);

/// One file, as if its folder were a server's, or its campaign/. The file's name is left to `check_level_name`.
[[nodiscard]] CheckedLevels check_level_file(const std::string& path, const LevelSettings& settings);

/// Why a server would not take a level file of this name, if it would not.
[[nodiscard]] std::optional<FileProblem> check_level_name(const std::string& path);

[[nodiscard]] bool is_campaign_folder(const std::string& folder);

/// Why the mode's setting cannot name this level, in the words that all refusals of it use.
[[nodiscard]] std::string mode_level_refusal(Mode mode, const std::string& id, const std::string& cause);

}  // namespace match3
