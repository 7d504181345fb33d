#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "match3/rules/level.hpp"
#include "match3/toml_file/file_problem.hpp"

namespace match3 {

/// How a client reads touches; see `Touch` in the schema.
struct Touch {
    float swipe_distance = 0.3F;
    float swipe_diagonal = 0.45F;
    float swipe_straight = 0.15F;
    float tap_reach = 0.45F;
};

/// How a level is shown. None of it affects a game, or the level's hash.
struct Look {
    std::string title;
    std::string theme = "dusk";
    std::string tile = "checker";
    Touch touch;
    /// A sentence for the player, before the level starts.
    std::string tip;
};

struct LevelFile {
    /// The file's name without ".toml".
    std::string id;
    std::shared_ptr<const Level> level;
    Look look;
    bool in_campaign = false;
};

inline constexpr std::size_t max_level_bytes = 256 * 1024;
// Beyond this many, the file is hardly a level.
inline constexpr std::size_t max_problems_per_level = 50;

/// The mistakes in a level's text, by line. Whether it can be dealt and won is asked only once its form is right.
[[nodiscard]] std::vector<FileProblem> check_level(std::string_view text, const std::string& path);

/// The level as far as its text can be read, for drawing one that has mistakes. Nothing in it has been checked, and its
/// board has no cells if the text gives it no usable size.
[[nodiscard]] LevelSpec sketch_level(std::string_view text);

// All of these throw the first `FileProblem`.

/// `path` gives the id, and is named in problems.
[[nodiscard]] LevelFile parse_level(std::string_view text, const std::string& path);

/// A file, or else the built-in level with this id.
[[nodiscard]] LevelFile find_level(const std::string& path_or_id);

/// The built-in levels in the order of their ids, which for the campaign is the order of play. If a folder is given,
/// its levels are added, and those in its campaign/ join the campaign. Each replaces a built-in one with its id.
[[nodiscard]] std::vector<LevelFile> load_levels(const std::string& folder = {});

}  // namespace match3
